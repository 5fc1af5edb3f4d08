"""Cases a second on a user's own challenge."""

import importlib.util
import sys
from functools import partial
from pathlib import Path

from .measuring import Judge, at_least, loop_rate, measure, medians, row, write

TAKES = "--takes=list(int(0..=9), 0..=7)"

# The sum of a list without its largest item: golfed, and as a reference.
PAIRS = {
    "rs": (
        "|l:Vec<i32>|l.iter().sum::<i32>()-l.iter().max().unwrap_or(&0)",
        "fn total(mut l: Vec<i32>) -> i32 { l.sort(); l.pop(); l.into_iter().sum() }",
    ),
    "py": ("lambda l:sum(l)-max(l+[0])", "lambda l:sum(sorted(l)[:-1])"),
    "js": (
        "l=>l.reduce((a,b)=>a+b,0)-Math.max(0,...l)",
        "l=>l.sort().slice(0,-1).reduce((a,b)=>a+b,0)",
    ),
}

# The same, in ways that could keep state, so that a proof has to make every first call.
STATEFUL = [
    ("py", "Python with a default list", "lambda l,z=[0]:sum(l)-max(l+z)"),
    ("py", "Python with a set", "lambda l:sum(l)-max({0,*l})"),
    ("js", "JavaScript", PAIRS["js"][0]),
    ("js", "JavaScript with globals", "l=>l.map(x=>{s+=x;m=x>m?x:m},s=m=0)&&s-m"),
]

HYPOTHESIS = """
from hypothesis import given, settings, strategies as s
@settings(max_examples=2000, database=None)
@given(s.lists(s.integers(0, 9), max_size=7))
def test(l): assert f(l) == g(l)
test()
"""

PLAIN_LOOP = """
from random import choices, randrange
for _ in range(500000): l = choices(range(10), k=randrange(8)); assert f(l) == g(l)
"""

# A challenge on digit sums, whose generator, validator and reference are programs.
READ = "let n:u32=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();"
PROGRAMS = {
    "rs": {
        "generator": 'fn main(){print!("{}",std::env::args().nth(1).unwrap())}',
        "validator": f"fn main(){{{READ}assert!(n<1<<31)}}",
        "reference": f'fn main(){{{READ}print!("{{}}",n.to_string().bytes().map(|b|b-48).sum::<u8>())}}',
    },
    "py": {
        "generator": "import sys;print(sys.argv[1])",
        "validator": "assert int(input())<1<<31",
        "reference": "print(sum(map(int,input())))",
    },
}
CHECKER = (
    "import sys;_,a,b=(open(p).read().split()for p in sys.argv[1:]);print('ok'*(a==b)or'wrong')"
)
DIGIT_SUM = "|s:&str|s.bytes().fold(0,|a,b|a+b%16)"


def against(extension: str) -> list[str]:
    golfed, plain = PAIRS[extension]
    files = write(f"golfed.{extension}", golfed), write(f"plain.{extension}", plain)
    return [str(files[0]), f"--against={files[1]}", TAKES]


def python_rate(script: str, cases: int) -> float:
    pair = "f = {}\ng = {}\n".format(*PAIRS["py"])
    return cases / measure([sys.executable, "-c", pair + script]).seconds


def challenge(name: str, programs: dict[str, str], extension: str) -> Path:
    rules = "".join(f'{role} = "{role}.{extension}"\n' for role in programs)
    write(f"cases/{name}/challenge.toml", rules)
    for role, source in programs.items():
        write(f"cases/{name}/{role}.{extension}", source)
    return write(f"solutions/{name}/a.rs", DIGIT_SUM)


def functions(judge: Judge, loop: float) -> None:
    rust, python, javascript, plain = medians(
        partial(judge.rate, "prove", *against("rs")),
        partial(judge.rate, "fuzz", *against("py"), "--cases=1000000"),
        partial(judge.rate, "fuzz", *against("js"), "--cases=1000000"),
        partial(python_rate, PLAIN_LOOP, 500_000),
        repeats=1,
    )
    at_least("`prove`, Rust function against Rust function", rust, loop, "loop", 2000)
    if importlib.util.find_spec("hypothesis"):
        hypothesis = python_rate(HYPOTHESIS, 2000)
        at_least("`fuzz`, the same in Python", python, hypothesis, "Hypothesis", 100)
    row(
        "`fuzz`, the same in Python",
        f"{python:,.0f} cases/s",
        f"{python / plain:.2f} × a plain loop",
    )
    at_least("`fuzz`, the same in JavaScript", javascript, python, "Python", 1.5)


def first_calls(judge: Judge) -> None:
    for number, (extension, kind, source) in enumerate(STATEFUL):
        entry = write(f"stateful-{number}.{extension}", source)
        arguments = [str(entry), against(extension)[1], "--takes=list(int(0..=9), 0..=6)"]
        proof, fuzz = medians(
            partial(judge.rate, "prove", *arguments),
            partial(judge.rate, "fuzz", *arguments, "--cases=1000000"),
            repeats=1,
        )
        at_least(f"`prove` with all first calls, {kind}", proof, fuzz, "its `fuzz`", 0.33)


def programs(judge: Judge, loop: float) -> None:
    for name, extension, cases, least in [("Rust", "rs", 500_000, 30), ("Python", "py", 50_000, 5)]:
        entry = challenge(extension, PROGRAMS[extension], extension)
        (speed,) = medians(partial(judge.rate, "fuzz", entry, f"--cases={cases}"), repeats=1)
        at_least(f"`fuzz`, the challenge's programs in {name}", speed, loop, "loop", least)

    slow = measure([judge.golfcheck, "fuzz", "solutions/py/a.rs", "--seconds=2"]).seconds
    row("`fuzz --seconds 2` on those", f"{slow:.2f} s", "", "< 3", slow < 3)

    entry = challenge("checked", PROGRAMS["py"] | {"checker": CHECKER}, "py")
    (speed,) = medians(partial(judge.rate, "fuzz", entry, "--cases=10000"), repeats=1)
    row("`fuzz`, with a checker too", f"{speed:,.0f} cases/s", f"{speed / loop:,.1f} × loop")

    # Not in order, so that all of them have to be sorted.
    listing = 'fn main(){use std::io::*;let mut out=BufWriter::new(stdout().lock());for n in(0..10_000_000).rev(){writeln!(out,"{n}");}}'
    entry = challenge(
        "listed", {"enumerator": listing, "reference": PROGRAMS["rs"]["reference"]}, "rs"
    )
    speed = judge.rate("prove", entry)
    row(
        "`prove`, an enumerator of 10,000,000 lines",
        f"{speed:,.0f} cases/s",
        f"{speed / loop:,.1f} × loop",
    )


def ten_times_as_many(judge: Judge) -> None:
    longer = "--takes=list(int(0..=9), 0..=8)"
    judge.rate("prove", *against("rs")[:2], longer)
    judge.rate("fuzz", *against("js")[:2], longer, "--cases=10000000")
    row(
        "its memory at ten times the cases",
        f"{judge.peak_mib:.0f} MiB",
        "",
        "< 100",
        judge.peak_mib < 100,
    )


def run(golfcheck: str) -> None:
    judge, (loop,) = Judge(golfcheck), medians(loop_rate, repeats=3)
    row("a shell loop", f"{loop:,.0f} cases/s")
    functions(judge, loop)
    first_calls(judge)
    programs(judge, loop)
    judge.report_memory()
    ten_times_as_many(Judge(golfcheck))
