"""A live contest on loopback, against the commands that judge the same entries."""

import http.client
import json
import multiprocessing
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from .measuring import CLOSURE, EDITS, measure, medians, place, row, write

CONTESTANTS = 200
EACH = 10
CHALLENGES = 2000
RULES = """\
takes = 'text("a-z", 1..=12)'
gives = "text"
reference = "plain.py"
generated = 16
"""


class Visitor:
    """One connection that is kept open, as a browser's is."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=120)
        self.headers = {"Content-Type": "application/json"}

    def fetch(self, path: str, body: object = None) -> bytes:
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connection.request(method, path, text, self.headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            sys.exit(f"{path} answered with {response.status}: {answer.decode()}")
        return answer

    def call(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, body))

    def join(self, name: str) -> "Visitor":
        token = self.call("/api/accounts", {"name": name, "password": "a long password"})["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        # The server may close it before all the others have joined.
        self.connection.close()
        return self

    def submit(self, entry: Path) -> int:
        body = {
            "challenge": entry.parent.name,
            "language": {".pl": "perl", ".rs": "rust"}[entry.suffix],
            "source": entry.read_text(),
            "declares": Path(f"{entry}.toml").read_text(),
        }
        return int(self.call("/api/submissions", body)["id"])

    def verdict(self, number: int) -> str:
        while (status := self.call(f"/api/submissions/{number}?wait"))["state"] != "done":
            pass
        return str(status["entry"]["verdict"])

    def time_board(self) -> float:
        started = time.perf_counter()
        self.fetch("/api/leaderboard")
        return time.perf_counter() - started


@contextmanager
def serving(golfcheck: str, root: str) -> Iterator[tuple[str, int]]:
    """The server's address and its process id."""
    command = [golfcheck, "serve", "--root", root, "--listen=127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip().removeprefix("http://"), server.pid
        finally:
            server.terminate()


def new_root(root: str) -> None:
    write(f"{root}/cases/reverse/challenge.toml", RULES)
    write(f"{root}/cases/reverse/plain.py", "lambda word: word[::-1]")
    write(f"{root}/contest.toml", 'challenges = ["reverse", "hex-knight"]')


def new_entry(root: str, is_rust: bool, is_right: bool = True) -> Path:
    """One that no cache has seen."""
    number = next(EDITS)
    mark = f"{number:06}" + "." * (number % 50)
    if is_rust:
        return place(CLOSURE, Path(f"{root}/solutions/hex-knight/{number}.rs"), f"//{mark}")
    write(f"{root}/solutions/reverse/{number}.pl.toml", 'flags = ["-pl"]')
    source = "$_=reverse" if is_right else "$_=lc"
    return write(f"{root}/solutions/reverse/{number}.pl", f"{source};'{mark}'")


def latency(golfcheck: str, address: str, is_rust: bool) -> None:
    visitor = Visitor(address).join(f"timer-{is_rust}")

    def served() -> float:
        entry, started = new_entry("idle", is_rust), time.perf_counter()
        if visitor.verdict(visitor.submit(entry)) != "pass":
            sys.exit(f"{entry} did not pass")
        return time.perf_counter() - started

    def tested() -> float:
        return measure([golfcheck, "test", "--root=idle", new_entry("idle", is_rust)]).seconds

    ours, theirs = medians(served, tested)
    job, ratio = f"submission to verdict, {'Rust' if is_rust else 'Perl'}", ours / theirs
    row(job, f"{ours * 1e3:.0f} ms", f"{ratio:.2f} × `test`", "≤ 1.5", ratio <= 1.5)


def field(root: str) -> list[list[Path]]:
    """Each contestant's entries: one in Rust, one that is wrong, and the rest right."""
    new_root(root)
    return [[new_entry(root, n == 0, n != 1) for n in range(EACH)] for _ in range(CONTESTANTS)]


def watch_board(address: str, parent: Connection) -> None:
    """Times the board until it is told to stop, and then sends the times back.

    It has a process of its own. As a thread, it would time its waits for the interpreter's lock.
    """
    watcher, waits = Visitor(address), []
    parent.send("ready")
    while not parent.poll(0.05):
        waits.append(watcher.time_board())
    parent.send(waits)


def rush(address: str, entries: list[list[Path]]) -> tuple[float, list[str], list[float]]:
    """All submit all at once. Returns the time, the verdicts and the board's times meanwhile."""

    def compete(visitor: Visitor, own: list[Path]) -> list[str]:
        return [visitor.verdict(number) for number in [visitor.submit(entry) for entry in own]]

    pipe, far_end = multiprocessing.Pipe()
    with ThreadPoolExecutor(CONTESTANTS) as pool:
        names = [f"contestant-{number}" for number in range(CONTESTANTS)]
        visitors = list(pool.map(lambda name: Visitor(address).join(name), names))
        spawning = multiprocessing.get_context("spawn")
        spawning.Process(target=watch_board, args=(address, far_end), daemon=True).start()
        pipe.recv()
        started = time.perf_counter()
        verdicts = [verdict for own in pool.map(compete, visitors, entries) for verdict in own]
        seconds = time.perf_counter() - started
    pipe.send("stop")
    return seconds, verdicts, pipe.recv()


def peak_mib(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM:"))


def start(golfcheck: str, challenges: int) -> tuple[float, float]:
    """The seconds until a contest of this many challenges has drawn its board, and its MiB."""
    root = f"start-{challenges}"
    for number in range(challenges):
        write(f"{root}/cases/c{number}/examples.toml", '[[case]]\ninput = "a"\noutput = "a"')
    started = time.perf_counter()
    with serving(golfcheck, root) as (address, pid):
        Visitor(address).time_board()
        return time.perf_counter() - started, peak_mib(pid)


def starts(golfcheck: str) -> None:
    (few, _), (seconds, memory) = start(golfcheck, CHALLENGES // 4), start(golfcheck, CHALLENGES)
    job, ratio = f"the start with {CHALLENGES:,} challenges", seconds / few
    figure = f"{seconds:.2f} s, {memory:.0f} MiB"
    row(job, figure, f"{ratio:.1f} × a quarter of them", "≤ 5", ratio <= 5)


def kill_in_mid_queue(golfcheck: str) -> None:
    """Kills a server with a full queue, and asks the next one for every verdict."""
    new_root("killed")
    with serving(golfcheck, "killed") as (address, pid):
        visitors = [Visitor(address).join(f"contestant-{number}") for number in range(20)]
        sent = [(one, one.submit(new_entry("killed", False))) for one in visitors * EACH]
        os.kill(pid, signal.SIGKILL)
    listed = measure([golfcheck, "contest", "list", "--root=killed"]).stdout
    queued = str(listed).count("not judged yet")
    with serving(golfcheck, "killed") as (address, _):
        watcher, passed = Visitor(address), 0
        for visitor, number in sent:
            watcher.headers = visitor.headers
            passed += watcher.verdict(number) == "pass"
    figure, against = f"{passed} verdicts of {len(sent)}", f"{queued} were queued"
    row("a kill in mid-queue", figure, against, "none lost", queued > 0 and passed == len(sent))


def run(golfcheck: str) -> None:
    new_root("idle")
    with serving(golfcheck, "idle") as (address, _):
        latency(golfcheck, address, is_rust=True)
        latency(golfcheck, address, is_rust=False)
    starts(golfcheck)
    kill_in_mid_queue(golfcheck)

    field("static")
    static = measure([golfcheck, "leaderboard", "--root=static", "--format=json"])
    expected = sorted(entry["verdict"] for entry in json.loads(static.stdout)["entries"])
    entries = field("live")
    with serving(golfcheck, "live") as (address, pid):
        seconds, verdicts, waits = rush(address, entries)
        watcher = Visitor(address)
        idle = statistics.median(watcher.time_board() for _ in range(200))
        memory = peak_mib(pid)

    job, total = f"{CONTESTANTS} contestants", CONTESTANTS * EACH
    row(
        job,
        f"{len(verdicts):,} verdicts of {total:,}",
        "",
        "none lost",
        sorted(verdicts) == expected,
    )
    ratio, rate = static.seconds / seconds, f"{total / seconds:.1f} entries/s"
    is_fast = total / seconds >= 21 and ratio >= 0.8
    row("their throughput", rate, f"{ratio:.2f} × `leaderboard`", "≥ 21, and ≥ 0.8", is_fast)
    worst = statistics.quantiles(waits, n=100)[-1]
    figure, against = f"{worst * 1e3:.1f} ms", f"{worst / idle:.1f} × the idle median"
    row("the board meanwhile, 99th percentile", figure, against, "< 20 ms", worst < 0.02)
    row("the server's memory", f"{memory:.0f} MiB", "", "≤ 100", memory <= 100)
