"""Timing commands, and printing the table."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
CLOSURE = CHECKOUT / "solutions/hex-knight/closure.rs"
PROGRAM = CHECKOUT / "solutions/tic-tac-chec/record.rs"
BOARD = "RBK \n  q \n Q  \n    \n"
REPEATS = 15
EDITS = count()


@dataclass
class Measured:
    seconds: float
    cpu_seconds: float
    peak_mib: float
    stdout: str


def measure(
    command: Sequence[str | Path], watch_memory: bool = False, wanted_status: int = 0
) -> Measured:
    """Runs a command that must end as wanted. The memory is its own, without its children's."""
    with tempfile.TemporaryFile("w+") as stdout:
        before, started, peak = os.times(), time.perf_counter(), 0.0
        process = subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL)
        while watch_memory and process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1]) / 1024
            time.sleep(0.01)
        status = process.wait()
        seconds, after = time.perf_counter() - started, os.times()
        stdout.seek(0)
        printed = stdout.read()
    if status != wanted_status:
        sys.exit(f"{' '.join(map(str, command))} exited with {status}:\n{printed}")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Measured(seconds, cpu, peak, printed)


def medians(*jobs: Callable[[], float], repeats: int = REPEATS) -> list[float]:
    """Takes the jobs in turn, so that a change in the machine's pace touches them all alike."""
    rounds = [[job() for job in jobs] for _ in range(repeats + 1)]
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def row(job: str, figure: str, ratio: str = "", target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {job} | {figure} | {ratio} | {target} | {verdict} |", flush=True)


def place(entry: Path, target: Path, addition: str = "") -> Path:
    """Copies an entry without its claim, adding to its end so that no column moves."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(entry.read_text().rstrip("\n") + addition)
    declared = Path(f"{entry}.toml").read_text().splitlines(keepends=True)
    kept = (line for line in declared if not line.startswith(("claim", "author")))
    Path(f"{target}.toml").write_text("".join(kept))
    return target


def at_least(job: str, speed: float, baseline: float, name: str, least: float) -> None:
    ratio = speed / baseline
    row(job, f"{speed:,.0f} cases/s", f"{ratio:,.1f} × {name}", f"≥ {least:,}", ratio >= least)


def write(path: str, text: str) -> Path:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)


def loop_rate() -> float:
    """A shell loop that starts the compiled record once a case."""
    if not Path("bare").exists():
        measure(["rustc", "--edition=2024", "-O", "-o", "bare", PROGRAM])
        write("board", BOARD)
    return 2000 / measure(["bash", "-c", "for _ in {1..2000}; do ./bare <board; done"]).seconds


class Judge:
    """Runs confined searches from the start, and keeps the most memory that one took."""

    def __init__(self, golfcheck: str) -> None:
        self.golfcheck = golfcheck
        self.peak_mib = 0.0

    def rate(self, *arguments: str | Path) -> float:
        shutil.rmtree("data", ignore_errors=True)
        ran = measure([self.golfcheck, *arguments, "--sandbox=require", "--format=json"], True)
        self.peak_mib = max(self.peak_mib, ran.peak_mib)
        return float(json.loads(ran.stdout)["entries"][0]["cases_run"] / ran.seconds)

    def report_memory(self) -> None:
        row("the judge's memory", f"{self.peak_mib:.0f} MiB", "", "< 100", self.peak_mib < 100)
