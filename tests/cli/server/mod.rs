//! `golfcheck serve`, driven over HTTP and in a browser.

mod accounts;
mod background;
mod durability;
mod editor;
mod ending;
mod hosting;
mod limits;
mod losses;
mod notices;
mod organiser;
mod pages;
mod renaming;
mod runs;
mod secrecy;
mod slips;
mod submit;
mod submitting;

use serde_json::Value;

use crate::leaderboard::SHELLS;
use crate::support::Project;
pub use hosting::Server;

const PASSWORD: &str = "a long password";

/// The challenge `echo` under these rules, in languages that need no compiler.
fn contest(rules: &str) -> Project {
    let project = Project::echo(rules);
    project.write("languages.toml", SHELLS);
    project
}

/// The challenge `same`, whose answer is the number that it is given, with no listed case.
fn numbers(rules: &str) -> Project {
    let project = Project::new();
    project.write("languages.toml", SHELLS).write("cases/same/same.sh", "read a;echo $a");
    project.write(
        "cases/same/challenge.toml",
        format!("reference = 'same.sh'\ngives = 'int'\n{rules}"),
    );
    project
}

/// It would end by itself after some seconds, were no limit to stop it.
const SLOW: &str = "i=0;while [ $i -lt 5000000 ];do i=$((i+1));done";

/// Rules under which no limit ends an entry that is [`held_until`] a file exists.
const UNHURRIED: &str = "[limits]\ncpu-seconds = 600";

/// A right entry for `echo` that first waits for the test to write `file`, so that the test and not
/// the clock decides how long it is judged. It gives up by itself after some minutes of CPU time.
fn held_until(project: &Project, file: &str) -> String {
    let waits = format!("[ ! -e '{}' -a $i -lt 100000000 ]", project.path(file).display());
    format!("i=0;while {waits};do i=$((i+1));done;read a;echo $a")
}

const OVER: &str = "ends = 2001-01-01T00:00:00Z";

/// Each ranked entry as `author score rank`.
fn ranks(board: &Value) -> Vec<String> {
    let entries = board["entries"].as_array().unwrap().iter();
    let row = |entry: &Value| {
        format!(
            "{} {} {}",
            entry["author"].as_str().unwrap(),
            entry["score"]["value"],
            entry["rank"]
        )
    };
    entries.map(row).collect()
}
