//! The start of a seccomp filter, which decides by a call's number alone.
//!
//! The kernel compiles the filter anew for each process, at a cost that rivals a small entry's whole
//! run. So this is two instructions for a range of calls, where seccompiler has five for each call.

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W, ENOSYS, SECCOMP_RET_ALLOW,
    SECCOMP_RET_ERRNO, SYS_clone3, SYS_sched_setaffinity, c_long,
};
use seccompiler::sock_filter;

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`: another ABI numbers its calls differently.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xc000_003e } else { 0xc000_00b7 };

/// Offsets in `seccomp_data`.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

const LOAD: u32 = BPF_LD | BPF_W | BPF_ABS;

/// Where a jump goes.
#[derive(Clone, Copy)]
enum To {
    Next,
    /// The instructions that decide on a call which is not listed.
    Unlisted,
    Absent,
    /// The call succeeds without being made.
    Skip,
    Allow,
    /// The filter that follows, which looks at arguments and denies what it does not know.
    Rest,
}

/// Allows `calls`, and answers `ENOSYS` from `clone3` up, so that libc falls back on calls whose
/// flags a filter can see. `sched_setaffinity` does nothing and succeeds, since .NET cannot start
/// if it fails. All else goes on to the instructions that follow.
pub fn prelude(calls: &[c_long]) -> Vec<sock_filter> {
    let mut numbers = Vec::from_iter(calls.iter().map(|&call| call as u32));
    numbers.sort_unstable();
    let mut steps = vec![
        // Unless a filter reads an argument, the kernel runs it on every call's number to cache the
        // answers. No entry makes enough calls to repay that, so this reads one.
        (LOAD, ARGUMENTS_AT, To::Next, To::Next),
        (LOAD, ARCHITECTURE_AT, To::Next, To::Next),
        (BPF_JMP | BPF_JEQ, ARCHITECTURE, To::Next, To::Rest),
        (LOAD, NUMBER_AT, To::Next, To::Next),
    ];
    for range in numbers.chunk_by(|low, high| high - low <= 1) {
        steps.push((BPF_JMP | BPF_JGE, range[0], To::Next, To::Unlisted));
        steps.push((BPF_JMP | BPF_JGT, range[range.len() - 1], To::Next, To::Allow));
    }
    steps.push((BPF_JMP | BPF_JEQ, SYS_sched_setaffinity as u32, To::Skip, To::Next));
    steps.push((BPF_JMP | BPF_JGE, SYS_clone3 as u32, To::Absent, To::Rest));
    let absent = steps.len();
    steps.push((BPF_RET, SECCOMP_RET_ERRNO | ENOSYS as u32, To::Next, To::Next));
    steps.push((BPF_RET, SECCOMP_RET_ERRNO, To::Next, To::Next));
    steps.push((BPF_RET, SECCOMP_RET_ALLOW, To::Next, To::Next));

    let assemble = |(index, (code, k, yes, no)): (usize, (u32, u32, To, To))| {
        let target = |to| match to {
            To::Next => index + 1,
            To::Unlisted => absent - 2,
            To::Absent => absent,
            To::Skip => absent + 1,
            To::Allow => absent + 2,
            To::Rest => absent + 3,
        };
        let skip = |to| u8::try_from(target(to) - index - 1).expect("our lists have few ranges");
        sock_filter { code: code as u16, jt: skip(yes), jf: skip(no), k }
    };
    steps.into_iter().enumerate().map(assemble).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the prelude returns, or `None` if it runs on into the rest.
    fn run(program: &[sock_filter], architecture: u32, number: u32) -> Option<u32> {
        let (mut at, mut value) = (0, 0);
        while at != program.len() {
            let sock_filter { code, jt, jf, k } = program[at];
            let holds = match u32::from(code) {
                BPF_RET => return Some(k),
                LOAD => {
                    value = if k == NUMBER_AT { number } else { architecture };
                    true
                }
                code if code == BPF_JMP | BPF_JEQ => value == k,
                code if code == BPF_JMP | BPF_JGE => value >= k,
                _ => value > k,
            };
            at += 1 + usize::from(if holds { jt } else { jf });
        }
        None
    }

    #[test]
    fn exactly_the_listed_calls_of_our_architecture_are_allowed() {
        let calls = [7, 0, 1, 2, 5, 5, 300, 8, SYS_clone3 + 1];
        let program = prelude(&calls);
        for number in (0..600).chain([0x4000_0000]) {
            let absent = (number >= SYS_clone3).then_some(SECCOMP_RET_ERRNO | ENOSYS as u32);
            let skipped = (number == SYS_sched_setaffinity).then_some(SECCOMP_RET_ERRNO);
            let expected =
                calls.contains(&number).then_some(SECCOMP_RET_ALLOW).or(absent).or(skipped);
            assert_eq!(run(&program, ARCHITECTURE, number as u32), expected, "{number}");
            assert_eq!(run(&program, 0x4000_0003, number as u32), None);
        }
    }
}
