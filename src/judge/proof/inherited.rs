//! What a proof of release 0.1 is worth: it stays valid, unless it may have been false.

use regex_lite::Regex;

use crate::challenge::InputSet;
use crate::error::Result;
use crate::judge::grade::case_runner::CaseRunner;
use crate::judge::job::Job;
use crate::judge::request::Request;
use crate::judge::schedule::repeat;
use crate::language::{Form, Program, driver};
use crate::parallel;
use crate::stored::caveats::Caveats;
use crate::stored::ledger::Ledger;
use crate::value::Type;

/// For each driver, what a program had to write to tell that release 0.1 replayed it.
const TELLTALES: [(&str, &str); 5] = [
    (
        "python",
        r"\b(open|getattr|os\.(read|write|close)|[gs]etrecursionlimit)\b\s*[^(\s]|\b(globals|locals|vars|dir|id)\b|__\w+__|\b(str|repr|print)\((sys|os|math|re)\)",
    ),
    (
        "javascript",
        r"\b(console\.\w+|process|require|Buffer)\b\s*[^(.`\s]|prototype|__proto__|Error|Reflect|caller|stack|RegExp\.|getOwnProp|defineProp|global|\bin this",
    ),
    ("perl", r"caller|::|__SUB__|SIG|\$[!@^]"),
    ("c", r"backtrace|\bdl|getauxval|mallinfo|malloc_|_address|%p"),
    ("rust", r"ptr|p\}|\*\s*(const|mut)|alloc|[uU]ninit|set_len|_fd|metadata|backtrace"),
];

/// Words that those patterns match, and that show nothing of replay.
const HARMLESS: [&str; 4] = ["__name__", "__main__", "__init__", "List::Util"];

/// Counts a ledger's inherited inputs as passed if they lack no check. Otherwise its caveats become
/// all that they lack.
pub fn review(job: &Job, set: InputSet, ledger: &mut Ledger) -> Result<()> {
    if ledger.inherited.is_empty() || ledger.is_complete() {
        return Ok(());
    }
    let Ok(runner) = job.build_as_it_is()? else { return Ok(()) };
    let (stored, program) = (ledger.caveats, &runner.program);
    // Each first call had a hash seed of its own.
    let had_seeds = runner.may_keep_state() && !stored.first_calls_sampled;
    let (valid, uncounted) = ledger.valid(0..set.count);
    let may_have_refused = valid < set.count || !uncounted.is_empty();
    let validator = job.challenge.validator();
    let is_program = |stop| validator.map_or(Ok(false), |it| it.is_function(stop).map(|is| !is));
    ledger.caveats = Caveats {
        optimised: stored.optimised,
        first_calls_sampled: runner.may_keep_state()
            && (stored.first_calls_sampled || !passes_twice_each(job, &runner, ledger)?),
        one_order: job.challenge.has_unordered_inputs(),
        one_hash_seed: runner.has_hash_seed() && !had_seeds,
        lenient_driver: match program.form() {
            Form::Function => {
                job.entry.language.has_driver("c") && may_have_read_zeros(job, program)?
            }
            Form::Program => may_have_seen_replay(job),
        },
        unchecked_refusals: set.is_narrowed && may_have_refused && is_program(job.request.stop)?,
    };
    if ledger.caveats.are_none() {
        ledger.passed = ledger.ever_passed();
    }
    Ok(())
}

/// Release 0.1 never called a function twice in a row on one input. Where it had time for every
/// first call, that check takes only a moment.
fn passes_twice_each(job: &Job, runner: &CaseRunner, ledger: &Ledger) -> Result<bool> {
    const BATCH: u64 = 1 << 14;
    let Request { jobs, stop, .. } = job.request;
    let failing =
        parallel::find_first(ledger.inputs.div_ceil(BATCH), jobs, stop, |batch, stop| {
            let numbers = batch * BATCH..ledger.inputs.min((batch + 1) * BATCH);
            if ledger.inherited.count_within(numbers.clone()) == 0 {
                return Ok(None);
            }
            let suite = job.challenge.oracle.enumerate(numbers, stop)?;
            repeat::twice_each(runner, &Vec::from_iter(suite.iter()), stop)
        })?;
    Ok(failing.is_none())
}

/// Release 0.1 gave a C function zeros after its lists and texts, and in a local with no value. A
/// function with such a local is one whose state is not restored.
fn may_have_read_zeros(job: &Job, function: &Program) -> Result<bool> {
    let has_ends = job
        .calling
        .takes
        .0
        .iter()
        .any(|of| of.may_be_list() || matches!(of.base(), Type::Text(..)));
    let restorings =
        || driver(&job.entry.language).restorings(&job.recipe(), function, job.request.stop);
    Ok(has_ends || restorings()?.is_empty())
}

fn may_have_seen_replay(job: &Job) -> bool {
    let source = String::from_utf8_lossy(job.entry.source.code());
    let source = HARMLESS.iter().fold(source.into_owned(), |source, word| source.replace(word, ""));
    TELLTALES.iter().any(|(driver, pattern)| {
        job.entry.language.has_driver(driver)
            && Regex::new(pattern).is_ok_and(|it| it.is_match(&source))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_source_that_looks_at_its_interpreter_is_doubted() {
        let samples = [
            ("print(sum(map(int,open(0))))", "print('built-in'in str(open))"),
            ("console.log(+require('fs').readFileSync(0))", "console.log(''+console.log)"),
            ("print$_*2for<>", "print+caller"),
            ("main(n){scanf(\"%d\",&n);}", "main(){dlopen(0,1);}"),
            ("fn main(){print!(\"{}\",1)}", "fn main(){print!(\"{:p}\",&1)}"),
        ];
        for ((_, pattern), (plain, looking)) in TELLTALES.iter().zip(samples) {
            let pattern = Regex::new(pattern).unwrap();
            assert!(!pattern.is_match(plain) && pattern.is_match(looking), "{pattern}");
        }
    }
}
