//! `submit`: sends an entry to a live contest, and waits for its verdict.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::client::Client;
use super::login::Login;
use crate::catalog::declarations_path;
use crate::cli::flags::common::Format;
use crate::cli::terminal::console;
use crate::cli::{Common, Status};
use crate::error::{Error, Kind, Result};
use crate::files;
use crate::language::Declarations;
use crate::report::json;
use crate::text::{escape_lines, escape_prose, suggest};

/// How long the server may be unreachable after it has taken the entry, as during a restart.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Send an entry, with its TOML, to a live contest, and wait for the verdict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck submit reverse.py --to http://127.0.0.1:8080 --name NAME --join
  golfcheck submit a.py --challenge reverse --to http://127.0.0.1:8080

The password is asked for once, or taken from GOLFCHECK_PASSWORD. GOLFCHECK_TOKEN stands in for both.")]
pub struct Submit {
    /// The entry
    file: PathBuf,

    /// The contest's address
    #[arg(long, value_name = "URL")]
    to: String,

    #[command(flatten)]
    login: Login,
}

impl Submit {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text, Format::Json])?;
        let mut client = Client::new(&self.to)?;
        let entry = self.entry(common, &mut client)?;
        let id = self.send(&mut client, &entry)?;
        let status = await_verdict(&client, id).map_err(|error| {
            Error::new(format!("submission {id} was taken, but its verdict is not known: {error}"))
        })?;
        let entry = &status["entry"];
        match common.format {
            Format::Json => console::print_raw(json::write(
                &json!({"format": json::FORMAT, "submission": id, "entries": [entry]}),
            )),
            _ => console::print(&escape_lines(status["report"].as_str().unwrap_or_default())),
        }?;
        match entry["verdict"].as_str() {
            Some("pass") => Ok(Status::AsExpected),
            Some(_) => Ok(Status::Unexpected),
            None => {
                Err(Error::new(entry["error"].as_str().unwrap_or("the server gave no verdict")))
            }
        }
    }

    /// The body of the submission.
    fn entry(&self, common: &Common, client: &mut Client) -> Result<Value> {
        let source = files::read(&self.file)?;
        // The declarations are checked here first, so that a mistake is reported with its place in
        // the file.
        Declarations::load(&self.file, &Declarations::default(), None, None)?;
        let declares = Some(declarations_path(&self.file)).filter(|path| path.exists());
        let declares = declares.map(|path| files::read_text(&path)).transpose()?;
        let contest = client.find_contest()?;
        if contest["phase"] == "before" {
            return Err(Error::new("the contest has not started"));
        }
        Ok(json!({
            "challenge": common.challenge.clone().map_or_else(|| challenge(&self.file, &contest), Ok)?,
            "language": language(&self.file, &contest)?,
            "source_base64": BASE64_STANDARD.encode(source),
            "declares": declares,
        }))
    }

    fn send(&self, client: &mut Client, entry: &Value) -> Result<u64> {
        const PATH: &str = "/api/submissions";
        client.token = self.login.known_token(client);
        let tried = client.token.as_ref().map(|_| client.post(PATH, entry)).transpose()?;
        let (status, answer) = match tried {
            None | Some((401, _)) => {
                let author = Declarations::salvage_author(&self.file);
                client.token = Some(self.login.new_token(client, author.as_deref())?);
                client.post(PATH, entry)?
            }
            Some(answered) => answered,
        };
        for notice in list(&answer, "notices") {
            let challenge = notice["challenge"].as_str().map(|id| format!("{id}: "));
            let message = notice["message"].as_str().unwrap_or_default();
            console::remark(&escape_prose(&format!(
                "notice: {}{message}",
                challenge.unwrap_or_default()
            )));
        }
        answer["id"].as_u64().ok_or_else(|| Client::complaint(status, &answer).or_in(&self.file))
    }
}

fn list<'a>(contest: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    contest[key].as_array().into_iter().flatten()
}

/// The challenge that the file or a folder above it is named after, or else the contest's only one.
fn challenge(file: &Path, contest: &Value) -> Result<String> {
    let ids = Vec::from_iter(list(contest, "challenges").filter_map(|one| one["id"].as_str()));
    let absolute = std::path::absolute(file).unwrap_or_default();
    let mut folders =
        absolute.ancestors().skip(1).filter_map(Path::file_name).filter_map(|name| name.to_str());
    let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let named = folders.find(|name| ids.contains(name)).or(ids.contains(&stem).then_some(stem));
    named.or(ids.first().copied().filter(|_| ids.len() == 1)).map(str::to_owned).ok_or_else(|| {
        let known = suggest(stem, ids.iter().copied());
        Error::in_file(file, format!("which challenge is this for? Give --challenge; {known}"))
    })
}

fn language<'a>(file: &Path, contest: &'a Value) -> Result<&'a Value> {
    let extensions = |language| list(language, "extensions").filter_map(Value::as_str);
    let own = file.extension().unwrap_or_default();
    let found = list(contest, "languages")
        .find(|one| extensions(one).any(|known| own.eq_ignore_ascii_case(known)));
    found.map(|language| &language["id"]).ok_or_else(|| {
        let known = Vec::from_iter(list(contest, "languages").flat_map(extensions)).join(" .");
        Error::in_file(
            file,
            format!("the contest has no language with this extension; it has .{known}"),
        )
    })
}

fn await_verdict(client: &Client, id: u64) -> Result<Value> {
    let mut last_reply = Instant::now();
    loop {
        match client.get(&format!("/api/submissions/{id}?wait")) {
            Ok(status) if status["state"] == "done" => return Ok(status),
            Ok(_) => last_reply = Instant::now(),
            Err(error)
                if error.kind == Kind::Transient && last_reply.elapsed() < LONGEST_OUTAGE => {}
            Err(error) => return Err(error),
        }
        thread::sleep(POLL_INTERVAL);
    }
}
