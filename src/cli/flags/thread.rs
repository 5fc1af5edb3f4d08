//! How a thread is read: from a saved page, from the cache, or from the API.

use std::path::Path;

use clap::Args;

use crate::cache::Cache;
use crate::cli::terminal::console;
use crate::cli::terminal::interrupt::STOP;
use crate::error::{Error, Result};
use crate::key::Key;
use crate::link;
use crate::text::{counted, excerpt};
use crate::thread::{self, Address, Api, Thread};

/// The variable that holds the API's key if no flag does.
const KEY_VARIABLE: &str = "GOLFCHECK_API_KEY";

#[derive(Args)]
#[command(next_help_heading = "Reading a thread")]
pub struct ThreadFlags {
    /// The address of the Stack Exchange API
    #[arg(long, value_name = "URL", default_value = Api::USUAL)]
    api: String,

    /// A key for the API, which raises its daily quota [default: $GOLFCHECK_API_KEY]
    #[arg(long, value_name = "KEY")]
    api_key: Option<String>,

    /// Read the thread again, although it is in the cache
    #[arg(long)]
    refresh: bool,
}

impl ThreadFlags {
    /// The thread, if `argument` is an address or a saved page.
    pub fn read(&self, argument: &Path, cache: &Cache) -> Result<Option<Thread>> {
        let text = argument.to_string_lossy();
        let extension = argument.extension().unwrap_or_default().to_ascii_lowercase();
        if let Some(address) = Address::parse(&text).filter(|_| !argument.is_file()) {
            self.fetch(&address, cache).map(Some)
        } else if (text.starts_with("https://") || text.starts_with("http://"))
            && !link::is_link(&text)
        {
            let example = "https://codegolf.stackexchange.com/q/116131";
            Err(Error::new(format!(
                "{} is no address of a question or an answer, such as {example}",
                excerpt(&text)
            )))
        } else if extension == "html" || extension == "htm" {
            let thread = thread::read_page(argument)?;
            if thread.unread > 0 {
                let answers = counted(thread.unread as u64, "more answer");
                console::warn(&format!(
                    "this is one page of the thread, which has {answers}; its address gives them all"
                ));
            }
            Ok(Some(thread))
        } else {
            Ok(None)
        }
    }

    fn fetch(&self, address: &Address, cache: &Cache) -> Result<Thread> {
        let key_of =
            |address: &Address| Key::of(&("thread", self.api.trim_end_matches('/'), address));
        // An answer's address leads to the question's, under which the thread is kept.
        let question =
            if address.is_answer { cache.recall(key_of(address)) } else { Some(address.clone()) };
        let cached =
            question.filter(|_| !self.refresh).and_then(|question| cache.recall(key_of(&question)));
        if let Some(thread) = cached {
            console::remark("the thread is from the cache; `--refresh` reads it again");
            return Ok(thread);
        }
        let key = self.api_key.clone().or_else(|| std::env::var(KEY_VARIABLE).ok());
        let key = key.filter(|key| !key.is_empty());
        let thread = Api::new(&self.api, key.as_deref(), STOP, &console::warn).thread(address)?;
        if let Some(question) = &thread.address {
            cache.remember(key_of(question), &thread);
            if address.is_answer {
                cache.remember(key_of(address), question);
            }
        }
        Ok(thread)
    }

    /// The flags with which another command finds the same thread. The key is a secret.
    pub fn words(&self) -> Option<String> {
        (self.api != Api::USUAL).then(|| format!("--api={}", self.api))
    }
}
