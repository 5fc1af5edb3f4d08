//! Getting a token from a contest's server, and keeping it for the next submission.

use std::env;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use serde_json::json;

use super::client::Client;
use crate::cli::terminal::console;
use crate::error::{Context, Error, Result};
use crate::files;
use crate::judge::setup::data_folder;
use crate::stored::login::KeptLogin;
use crate::text::escape_prose;

#[derive(clap::Args)]
pub struct Login {
    /// Your name in the contest [default: the last one used there, else the entry's `author`]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    /// Make the account first
    #[arg(long)]
    join: bool,

    /// The contest's join code; implies --join
    #[arg(long, value_name = "CODE")]
    join_code: Option<String>,
}

impl Login {
    fn joins(&self) -> bool {
        self.join || self.join_code.is_some()
    }

    /// A token that can be had without a password. The server may no longer accept it.
    pub fn known_token(&self, client: &Client) -> Option<String> {
        let saved =
            saved(client).filter(|saved| self.name.as_ref().is_none_or(|name| *name == saved.name));
        variable("GOLFCHECK_TOKEN").or(saved.map(|saved| saved.token)).filter(|_| !self.joins())
    }

    /// Joins or logs in. `author` is the name that the entry gives.
    pub fn new_token(&self, client: &Client, author: Option<&str>) -> Result<String> {
        let last = saved(client).map(|saved| saved.name).filter(|_| !self.joins());
        let name = match self.name.clone().or(last).or(author.map(str::to_owned)) {
            Some(name) => name,
            None if io::stdin().is_terminal() => ask("name")?,
            None => return Err(Error::new("who are you? Give --name, and --join the first time")),
        };
        let password = variable("GOLFCHECK_PASSWORD").map_or_else(|| ask_password(&name), Ok)?;
        let path = if self.joins() { "/api/accounts" } else { "/api/sessions" };
        let body = json!({"name": name, "password": password, "join_code": self.join_code});
        let (status, answer) = client.post(path, &body)?;
        let Some(token) = answer["token"].as_str() else {
            let advice = if status == 401 { "; --join makes a new account" } else { "" };
            return Err(Error::new(Client::complaint(status, &answer).cause + advice));
        };
        let login = KeptLogin { name, token: token.to_owned() };
        if let Err(error) = login.write(&data_folder(), &client.origin) {
            console::warn(&format!("you will have to log in again: {error}"));
        }
        Ok(token.to_owned())
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn saved(client: &Client) -> Option<KeptLogin> {
    KeptLogin::read(&data_folder(), &client.origin)
}

fn ask(what: &str) -> Result<String> {
    let _ = write!(io::stderr(), "{what}: ");
    line()
}

fn line() -> Result<String> {
    let name = Path::new(console::STANDARD_INPUT);
    let line = io::stdin().lock().split(b'\n').next().transpose().cannot("read it", name)?;
    Ok(files::decode(name, &line.unwrap_or_default())?.trim_end_matches('\r').to_owned())
}

/// Reads the password: from a terminal without echo, and otherwise from the first line of standard
/// input.
fn ask_password(name: &str) -> Result<String> {
    if io::stdin().is_terminal() {
        return rpassword::prompt_password(format!("password for {}: ", escape_prose(name)))
            .map_err(|cause| Error::new(format!("cannot read the password: {cause}")));
    }
    let none = || Error::new("a password is needed, in GOLFCHECK_PASSWORD or on standard input");
    Some(line()?).filter(|line| !line.is_empty()).ok_or_else(none)
}
