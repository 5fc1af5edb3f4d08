"""The first release build, from an empty target folder."""

import subprocess
from pathlib import Path

from .measuring import CHECKOUT, measure, row

# The release that had only the three built-in challenges, and no server.
FIRST_RELEASE = "b4e2ab6"


def run(_golfcheck: str) -> None:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, "first"], check=True)
    subprocess.run(["git", "-C", "first", "checkout", "--quiet", FIRST_RELEASE], check=True)
    first, own = seconds(Path("first"), "first-target"), seconds(CHECKOUT, "own-target")
    ratio = own / first
    against = f"{ratio:.2f} × the first release"
    row("first build", f"{own:.0f} s", against, "≤ 1.3", ratio <= 1.3)


def seconds(checkout: Path, target: str) -> float:
    manifest = ["--locked", "--manifest-path", str(checkout / "Cargo.toml")]
    measure(["cargo", "fetch", *manifest])
    return measure(["cargo", "build", "--release", *manifest, "--target-dir", target]).seconds
