//! What an entry is given for an input, exactly.

use super::grade::case_runner::CaseRunner;
use super::grade::grader::own_input;
use super::grade::sequence::Sequence;
use super::job::Job;
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::Result;
use crate::exact;
use crate::language::{Declarations, Feed, Feeding, Form, Interface, Language};
use crate::suite::{Case, Suite};
use crate::value::Arguments;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    Program {
        arguments: Vec<String>,
        stdin: Vec<u8>,
    },
    /// A function's arguments, as literals.
    Function(String),
}

impl Received {
    /// What a built entry gets for a canonical input.
    pub(super) fn in_run(runner: &CaseRunner, input: &str) -> Result<Self> {
        let input = runner.grader.input(input);
        match &*runner.program.interface {
            Interface::Program(feeding) => Self::fed(feeding, Some(&runner.entry.language), &input),
            Interface::Function(function) => {
                let values = function.parameters.arguments(&input);
                let literals = values.map(|values| Arguments(&values).to_string());
                Ok(Self::Function(literals.unwrap_or_else(|_| exact::lossy(&input).into())))
            }
        }
    }

    /// What an entry gets by its language and its declarations alone. It is taken for a program
    /// unless it cannot be one. Without an entry, it is what one that declares nothing gets.
    pub fn as_declared(challenge: &Challenge, entry: Option<&Entry>, input: &str) -> Result<Self> {
        let rules = &challenge.rules;
        let undeclared = || Declarations::default().under(rules).settings();
        let mut settings = entry.map_or_else(undeclared, |entry| entry.settings.clone());
        if let [only] = rules.inputs[..] {
            settings.input = only;
        }
        let sequence = rules.sequence.then(|| {
            let indices = challenge.cases.iter().map(|it| Case { input: &it.input, expected: "" });
            Sequence::new(challenge, &settings, &Suite::from_iter(indices))
        });
        let input = own_input(challenge, &settings, sequence.as_ref(), input);
        if settings.declared_form() == Some(Form::Function) || !rules.forms.contains(&Form::Program)
        {
            return Ok(Self::Function(exact::lossy(&input).into()));
        }
        let feeding = Feeding::new(&Job::calling(challenge, &settings), &settings);
        Self::fed(&feeding, entry.map(|entry| &*entry.language), &input)
    }

    fn fed(feeding: &Feeding, language: Option<&Language>, input: &str) -> Result<Self> {
        let Feed { arguments, stdin: (text, line_end) } = feeding.feed(input)?;
        if language.is_some_and(|language| language.pipes_arguments) {
            let stdin = arguments.iter().flat_map(|argument| argument.bytes().chain([0]));
            return Ok(Self::Program { arguments: Vec::new(), stdin: stdin.collect() });
        }
        Ok(Self::Program {
            arguments: arguments.into_iter().map(String::from).collect(),
            stdin: [&exact::bytes(&text), line_end.as_bytes()].concat(),
        })
    }
}
