//! The command line: one file a command. Only this module knows clap, the terminal and exit codes.

mod commands;
mod flags;
mod judging;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use flags::common::Common;
use terminal::status::Status;
use terminal::{console, interrupt};

/// Judges, proves and scores code-golf entries against a readable reference.
#[derive(Parser)]
#[command(name = "golfcheck", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const AFTER_HELP: &str = "\
Examples:
  golfcheck test a.py --examples tests.txt
  golfcheck audit https://codegolf.stackexchange.com/q/116131

Exit status: 0 if all is as expected, 1 if an entry or a case is not, 2 for an error.";

#[derive(Subcommand)]
enum Command {
    Test(commands::test::Test),
    Audit(commands::audit::Audit),
    Run(commands::run::Run),
    Fuzz(commands::fuzz::Fuzz),
    Prove(commands::prove::Prove),
    Score(commands::score::Score),
    Shorten(commands::shorten::Shorten),
    Versions(commands::versions::Versions),
    Post(commands::post::Post),
    List(commands::list::List),
    Show(commands::show::Show),
    Solve(commands::solve::Solve),
    Cases(commands::cases::Cases),
    Import(commands::import::Import),
    New(commands::new::New),
    Leaderboard(commands::leaderboard::Leaderboard),
    #[cfg(feature = "server")]
    Serve(commands::serve::Serve),
    #[cfg(feature = "server")]
    Submit(commands::submit::Submit),
    #[cfg(feature = "server")]
    Contest(commands::contest::Contest),
    Doctor(commands::doctor::Doctor),
    Completions(commands::completions::Completions),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    console::choose_colour(common.color);
    let result = match command {
        Command::Test(command) => command.run(&common),
        Command::Audit(command) => command.run(&common),
        Command::Run(command) => command.run(&common),
        Command::Fuzz(command) => command.run(&common),
        Command::Prove(command) => command.run(&common),
        Command::Score(command) => command.run(&common),
        Command::Shorten(command) => command.run(&common),
        Command::Versions(command) => command.run(&common),
        Command::Post(command) => command.run(&common),
        Command::List(command) => command.run(&common),
        Command::Show(command) => command.run(&common),
        Command::Solve(command) => command.run(&common),
        Command::Cases(command) => command.run(&common),
        Command::Import(command) => command.run(&common),
        Command::New(command) => command.run(&common),
        Command::Leaderboard(command) => command.run(&common),
        #[cfg(feature = "server")]
        Command::Serve(command) => command.run(&common),
        #[cfg(feature = "server")]
        Command::Submit(command) => command.run(&common),
        #[cfg(feature = "server")]
        Command::Contest(command) => command.run(&common),
        Command::Doctor(command) => command.run(&common),
        Command::Completions(command) => command.run(Cli::command()),
    };
    interrupt::die_if_interrupted();
    let status = result.unwrap_or_else(|error| {
        console::error(&error);
        Status::Error
    });
    ExitCode::from(status as u8)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_help_of_each_command_has_an_example_of_it() {
        let cli = super::Cli::command();
        for command in cli.get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("golfcheck {}", command.get_name())), "{command}");
        }
        cli.debug_assert();
    }
}
