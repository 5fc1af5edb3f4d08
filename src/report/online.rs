//! Links that show an entry at work on Attempt This Online.

use crate::judge::{Demonstration, ExampleRun};
use crate::language::{Answer, OnlineCommand, Source};
use crate::link::{self, Link};

/// A link that runs the entry. The golfed `source` goes in the box that the site counts, if the
/// program holds it in one piece.
pub fn link(source: &Source, shown: &Demonstration) -> Option<String> {
    let command = shown.online_command.as_ref()?;
    let program = shown.standalone.as_ref().map_or(source.code(), |standalone| &standalone.source);
    let run = in_full(command, shown.runs.first().unwrap_or(&ExampleRun::default()));
    Some(link::encode(&Link {
        flags: command.options.clone(),
        arguments: run.arguments,
        input: run.stdin.into(),
        ..boxed(command, divide(program, &source.bytes))
    }))
}

/// A link that runs a program on several examples, by a script that calls the site's own runner for
/// each.
pub fn link_to_all(source: &[u8], shown: &Demonstration, answer: Answer) -> Option<String> {
    let command = shown.online_command.as_ref().filter(|_| shown.runs.len() > 1)?;
    let words = |words: &[String]| {
        printf_format(&String::from_iter(words.iter().map(|it| format!("{it}\0"))))
    };
    let end = if answer == Answer::ExitCode { r#"echo "exit code $?""# } else { "echo" };
    let mut script = format!(
        "printf -- {} > /ATO/options\n\
         example() {{\n  printf -- \"$1\" > /ATO/arguments\n  printf -- \"$2\" > /ATO/input\n  \
         sh /ATO/default_runner\n  {end}\n}}\n",
        words(&command.options)
    );
    for ExampleRun { arguments, stdin } in shown.runs.iter().map(|run| in_full(command, run)) {
        script += &format!("example {} {}\n", words(&arguments), printf_format(&stdin));
    }
    Some(link::encode(&Link { runner: Some(script), ..boxed(command, [&[], source, &[]]) }))
}

/// One quoted word of the shell, from which `printf` makes `text`.
fn printf_format(text: &str) -> String {
    let escape = |character: char| match character {
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        '\0'..' ' | '\'' | '\\' => format!("\\{:03o}", character as u8),
        _ => character.to_string(),
    };
    format!("'{}'", String::from_iter(text.chars().map(escape)))
}

/// A run with all of the arguments that the site is to pass.
fn in_full(command: &OnlineCommand, run: &ExampleRun) -> ExampleRun {
    let arguments = [&command.arguments[..], &run.arguments].concat();
    ExampleRun { arguments, stdin: run.stdin.clone() }
}

fn boxed(command: &OnlineCommand, boxes: [&[u8]; 3]) -> Link {
    let [header, code, footer] = boxes.map(<[u8]>::to_vec);
    let (language, has_code_page) = (command.language.clone(), command.has_code_page);
    Link { language, header, code, footer, has_code_page, ..Link::default() }
}

/// Splits `program` into the header, the code and the footer.
fn divide<'a>(program: &'a [u8], source: &[u8]) -> [&'a [u8]; 3] {
    let around = |start: usize| {
        let (before, rest) = program.split_at(start);
        let (code, after) = rest.split_at(source.len());
        let header = if start == 0 { before } else { before.strip_suffix(b"\n")? };
        Some([header, code, if after.is_empty() { after } else { after.strip_prefix(b"\n")? }])
    };
    memchr::memmem::find_iter(program, source).find_map(around).unwrap_or([&[], program, &[]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_is_the_source_wherever_that_has_lines_of_its_own() {
        assert_eq!(divide(b"x=\\\nx\nx(1)", b"x"), [&b"x=\\"[..], b"x", b"x(1)"]);
        assert_eq!(divide(b"f=x\nf(1)", b"x"), [&b""[..], b"f=x\nf(1)", b""]);
    }
}
