"""How many planted faults `fuzz` finds from examples alone, beside Hypothesis with strategies."""

import importlib.util
import json
import statistics
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .measuring import CHECKOUT, row, write

SECONDS = 10
FIXTURE = CHECKOUT / "tests/fixtures/planted-faults.toml"
SEARCH = Path(__file__).with_name("hypothesis_search.py")


@dataclass
class Entry:
    file: Path
    fault: str | None


def lay_out() -> list[Entry]:
    """Writes a folder for each challenge."""
    entries = []
    for name, challenge in tomllib.loads(FIXTURE.read_text()).items():
        write(f"planted/{name}/examples.txt", challenge["examples"])
        write(f"planted/{name}/reference.py", challenge["reference"])
        write(f"planted/{name}/strategy.txt", challenge["strategy"])
        for number, entry in enumerate(challenge["entries"], 1):
            fault = entry.pop("fault", None)
            ((extension, source),) = entry.items()
            entries.append(Entry(write(f"planted/{name}/{number}.{extension}", source), fault))
    return entries


def fuzz(golfcheck: str, entry: Entry) -> str | None:
    """The verdict, or none if there is an error."""
    flags = ["--examples=examples.txt", "--against=reference.py", f"--seconds={SECONDS}"]
    command = [golfcheck, "fuzz", entry.file.name, *flags, "--sandbox=require", "--format=json"]
    ran = subprocess.run(command, cwd=entry.file.parent, capture_output=True, check=False)
    verdict: str | None = json.loads(ran.stdout)["entries"][0]["verdict"]
    return verdict


def hypothesis_finds(entry: Entry) -> bool:
    command = [sys.executable, str(SEARCH), entry.file.name]
    try:
        ran = subprocess.run(
            command, cwd=entry.file.parent, stdout=subprocess.PIPE, timeout=SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        return False
    return ran.stdout == b"found\n"


def count_found(tool: str, faults: list[Entry], finds: Callable[[Entry], bool]) -> tuple[str, str]:
    """How many faults a tool finds in time, and how soon. Each that it misses gets a row."""
    times = []
    for entry in faults:
        started = time.perf_counter()
        if finds(entry) and (seconds := time.perf_counter() - started) <= SECONDS:
            times.append(seconds)
        else:
            row(f"{tool} missed {entry.file.parent.name}", f"it {entry.fault}")
    share = len(times) / len(faults)
    return (
        f"{len(times)} of {len(faults)}, in a median of {statistics.median(times):.2f} s",
        f"{share:.0%}",
    )


def run(golfcheck: str) -> None:
    entries = lay_out()
    faults = [entry for entry in entries if entry.fault]
    right = [entry for entry in entries if not entry.fault]
    challenges = len({entry.file.parent for entry in entries})

    found, share = count_found(
        "`fuzz`", faults, lambda it: fuzz(golfcheck, it) not in ("pass", None)
    )
    job = f"faults in {challenges} challenges that `fuzz` finds from examples"
    row(job, found, share, "≥ 95%", int(share[:-1]) >= 95)

    # A right entry takes all its time, so two share the machine.
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda entry: fuzz(golfcheck, entry), right))
    failed = [
        str(it.file) for it, verdict in zip(right, verdicts, strict=True) if verdict != "pass"
    ]
    figure = " ".join([f"{len(failed)} of {len(right)}", *failed])
    row("right entries that `fuzz` does not pass", figure, "", "0", not failed)

    if importlib.util.find_spec("hypothesis"):
        found, share = count_found("Hypothesis", faults, hypothesis_finds)
        row("the same faults that Hypothesis finds with a strategy for each", found, share)
