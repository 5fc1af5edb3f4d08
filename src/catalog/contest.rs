//! `contest.toml`: what a contest is called, when it runs, and who may join.

use std::collections::HashSet;
use std::path::PathBuf;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use serde::Deserialize;
use serde::de::{Deserializer, Error as _};
use toml::value::{Datetime, Offset};

use super::document::{Document, Format};
use super::index::Catalog;
use super::root::Root;
use crate::error::Result;
use crate::text::suggest;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Contest {
    #[serde(rename = "format")]
    _format: Format,
    pub title: Option<String>,
    /// The introduction to the contest, in Markdown.
    pub about: Option<String>,
    #[serde(deserialize_with = "moment")]
    pub starts: Option<DateTime<Utc>>,
    #[serde(deserialize_with = "moment")]
    pub ends: Option<DateTime<Utc>>,
    pub join_code: Option<String>,
    /// The only challenges that are served or shown on a board, in order and without repeats.
    pub challenges: Option<Vec<String>>,
    /// The ids of the only languages that are taken.
    pub languages: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Before,
    Open,
    Over,
}

impl Phase {
    #[cfg(feature = "server")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::Open => "open",
            Self::Over => "over",
        }
    }
}

impl Contest {
    pub fn file(root: &Root) -> PathBuf {
        root.path.join("contest.toml")
    }

    pub fn load(catalog: &Catalog) -> Result<Self> {
        let path = Self::file(&catalog.root);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let document = Document::read(&path)?;
        let mut contest: Self = document.parse()?;
        if let Some(challenges) = &mut contest.challenges {
            let mut seen = HashSet::new();
            challenges.retain(|id| seen.insert(id.clone()));
        }
        if let Some(names) = &mut contest.languages {
            *names = catalog.languages.listed(names, &document)?;
        }
        match contest.fault(catalog) {
            Some((key, cause)) => Err(document.error_at_key(&[key], cause)),
            None => Ok(contest),
        }
    }

    pub fn takes_language(&self, id: &str) -> bool {
        self.languages.as_ref().is_none_or(|all| all.iter().any(|own| own == id))
    }

    pub fn phase(&self) -> Phase {
        let now = Utc::now();
        match (self.starts, self.ends) {
            (Some(starts), _) if now < starts => Phase::Before,
            (_, Some(ends)) if now >= ends => Phase::Over,
            _ => Phase::Open,
        }
    }

    fn fault(&self, catalog: &Catalog) -> Option<(&'static str, String)> {
        if self.starts.zip(self.ends).is_some_and(|(starts, ends)| ends <= starts) {
            return Some(("ends", "`ends` has to come after `starts`".to_owned()));
        } else if self.join_code.as_ref().is_some_and(|code| code.trim().is_empty()) {
            return Some((
                "join-code",
                "the code is empty; leave it out to let anyone join".into(),
            ));
        }
        let is_unknown = |id: &&String| !catalog.has_challenge(id);
        let unknown = self.challenges.iter().flatten().find(is_unknown)?;
        let known = suggest(unknown, catalog.challenges());
        Some(("challenges", format!("unknown challenge `{unknown}`; {known}")))
    }
}

/// Reads a TOML date, in quotes or not. One without an offset is in this machine's time zone.
fn moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<DateTime<Utc>>, D::Error> {
    let written = match toml::Value::deserialize(deserializer)? {
        toml::Value::Datetime(written) => Some(written),
        toml::Value::String(text) => text.parse().ok(),
        _ => None,
    };
    let moment = written.and_then(|written| match (without_offset(written)?, written.offset) {
        (clock, None) => Some(clock.and_local_timezone(Local).earliest()?.to_utc()),
        (clock, Some(Offset::Z)) => Some(clock.and_utc()),
        (clock, Some(Offset::Custom { minutes })) => {
            Some(clock.and_utc() - chrono::TimeDelta::minutes(minutes.into()))
        }
    });
    let expected = "expected a date and time such as 2026-12-25T18:00:00+01:00";
    moment.map(Some).ok_or_else(|| D::Error::custom(expected))
}

fn without_offset(Datetime { date, time, .. }: Datetime) -> Option<NaiveDateTime> {
    let day = NaiveDate::from_ymd_opt(date?.year.into(), date?.month.into(), date?.day.into())?;
    let Some(time) = time else { return Some(day.and_time(NaiveTime::MIN)) };
    let (second, nanosecond) = (time.second.unwrap_or(0), time.nanosecond.unwrap_or(0));
    day.and_hms_nano_opt(time.hour.into(), time.minute.into(), second.into(), nanosecond)
}
