"""Cases a second on Tic-Tac-Chec, in each language that is replayed."""

import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from .measuring import (
    BOARD,
    CHECKOUT,
    PROGRAM,
    Judge,
    at_least,
    loop_rate,
    measure,
    medians,
    place,
    row,
    write,
)

BOARDS = 1_165_600_545
FIXTURES = CHECKOUT / "tests/fixtures/languages"


def right_entry(extension: str) -> Path:
    """The fixture has a switch that makes it wrong."""
    name = f"tic-tac-chec.{extension}"
    return write(name, (FIXTURES / name).read_text().replace("JUMPS", "0"))


def oj_rate() -> float | None:
    """`oj test -j2`, through its own interpreter so that its update check can be taken out."""
    script = shutil.which("oj")
    if script is None:
        return None
    cases = 1000
    Path("test").mkdir()
    for number in range(cases):
        Path(f"test/{number}.in").write_text(BOARD)
        Path(f"test/{number}.out").write_bytes(
            subprocess.check_output("./bare", input=BOARD.encode())
        )
    python = Path(script).read_text().splitlines()[0].removeprefix("#!").split()
    start = (
        "from onlinejudge_command import main, update_checking;"
        "update_checking.run = lambda: True; main.main()"
    )
    return cases / measure([*python, "-c", start, "test", "-j2", "-c", "./bare"]).seconds


def scripts(judge: Judge) -> None:
    # A language with no driver is never replayed.
    table = (CHECKOUT / "src/language/table/languages.toml").read_text()
    sections = re.split(r"(?m)^(?=\[+[\w.-]+\]+$)", table)
    rows = "".join(
        section for section in sections if not re.match(r"\[+[\w-]+\.(script|compiled)", section)
    )
    write("fresh/languages.toml", re.sub(r"(?m)^driver = .*\n", "", rows))
    for name, extension, cases, least in [
        ("Python", "py", 60_000, 100),
        ("JavaScript", "js", 60_000, 100),
        ("Perl", "pl", 40_000, 20),
    ]:
        entry = right_entry(extension)
        fuzz = partial(judge.rate, "fuzz", entry, "--challenge=tic-tac-chec")
        fresh, replayed = medians(
            partial(fuzz, "--root=fresh", "--seconds=1.5"),
            partial(fuzz, f"--cases={cases}"),
            repeats=1,
        )
        at_least(f"`fuzz` of a {name} program", replayed, fresh, "fresh", least)


def run(golfcheck: str) -> None:
    judge = Judge(golfcheck)
    # A word that replay will not take on, so that every case gets a process.
    fresh_entry = place(PROGRAM, Path("tic-tac-chec/fresh.rs"), " extern crate core;")
    in_c = [right_entry("c"), "--challenge=tic-tac-chec", "--shard=150/300"]
    loop, fresh, fuzz, proof, c_proof = medians(
        loop_rate,
        lambda: judge.rate("fuzz", fresh_entry, "--cases=5000"),
        lambda: judge.rate("fuzz", PROGRAM, "--cases=3000000"),
        lambda: judge.rate("prove", PROGRAM, "--shard=50/100"),
        lambda: judge.rate("prove", *map(str, in_c)),
        repeats=3,
    )
    row("a shell loop", f"{loop:,.0f} cases/s")
    if oj := oj_rate():
        row("`oj test -j2`", f"{oj:,.0f} cases/s", f"{oj / loop:.2f} × loop")
    at_least("fresh processes", fresh, loop, "loop", 1.5)
    at_least("`fuzz`", fuzz, loop, "loop", 300)
    at_least("`prove`", proof, loop, "loop", 2300)
    minutes = BOARDS / proof / 60
    row("a whole proof at that rate", f"{minutes:.1f} min", "", "< 20", minutes < 20)
    at_least("`prove` of a C program", c_proof, loop, "loop", 500)
    scripts(judge)
    judge.report_memory()
