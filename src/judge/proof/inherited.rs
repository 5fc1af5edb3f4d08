//! What a proof of release 0.1 is worth: it stays valid, unless it may have been false.

use crate::challenge::InputSet;
use crate::error::Result;
use crate::judge::job::Job;
use crate::language::{Form, driver};
use crate::stored::caveats::Caveats;
use crate::stored::ledger::Ledger;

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
        first_calls_sampled: stored.first_calls_sampled && runner.may_keep_state(),
        one_order: job.challenge.has_unordered_inputs(),
        one_hash_seed: runner.has_hash_seed() && !had_seeds,
        lenient_driver: match program.form() {
            Form::Function => {
                job.entry.language.has_driver("c")
                    && job.calling.takes.0.iter().any(|of| of.may_be_list())
            }
            Form::Program => driver(&job.entry.language).replays() && false,
        },
        unchecked_refusals: set.is_narrowed && may_have_refused && is_program(job.request.stop)?,
    };
    if ledger.caveats.are_none() {
        ledger.passed = ledger.ever_passed();
    }
    Ok(())
}
