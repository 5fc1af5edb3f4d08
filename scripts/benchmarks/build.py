"""The first release build, from an empty target folder."""

import subprocess
import tempfile
from pathlib import Path

from .measuring import CHECKOUT, measure, row

# The release that had only the three built-in challenges, and no server.
FIRST_RELEASE = "b4e2ab6"


def run(_golfcheck: str) -> None:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, "first"], check=True)
    subprocess.run(["git", "-C", "first", "checkout", "--quiet", FIRST_RELEASE], check=True)
    # In this order, a steady drift in the machine's pace touches both alike.
    a, b, c, d = map(seconds, [Path("first"), CHECKOUT, CHECKOUT, Path("first")])
    ratio = (b + c) / (a + d)
    times = f"{b:.0f} and {c:.0f} s; was {a:.0f} and {d:.0f} s"
    row("first build", times, f"{ratio:.2f} × the first release", "≤ 1.3", ratio <= 1.3)


def seconds(checkout: Path) -> float:
    manifest = ["--locked", "--manifest-path", str(checkout / "Cargo.toml")]
    measure(["cargo", "fetch", *manifest])
    with tempfile.TemporaryDirectory() as target:
        return measure(["cargo", "build", "--release", *manifest, "--target-dir", target]).seconds
