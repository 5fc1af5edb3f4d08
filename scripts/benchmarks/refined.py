"""Cases a second on types with rules and dependent bounds, against a plain list."""

from functools import partial

from .measuring import Judge, at_least, medians, row, write

PLAIN = "list(int(0..=9), 0..=9)"

# Types whose inputs are about as long as the plain ones, and too many to run each once.
REFINED = {
    "a permutation": "permutation(0..=12)",
    "a pattern": 'matches("[A-Z][a-z]*", 1..=9)',
    "a list and an index": "l: list(int(0..=9), 0..=9), int(0..len(l))",
    "a pair in order": "a: int(1..=10^9), int(a..=10^9)",
}


def run(golfcheck: str) -> None:
    # These functions do next to nothing, so that the cost of drawing an input shows.
    entry = write("length.py", "lambda a,b=0:len(str(a))")
    reference = write("plain_length.py", "lambda a,b=0:len(f'{a}')")
    fuzz = partial(Judge(golfcheck).rate, "fuzz", entry, f"--against={reference}", "--cases=500000")
    jobs = [partial(fuzz, f"--takes={takes}") for takes in [PLAIN, *REFINED.values()]]
    plain, *rates = medians(*jobs, repeats=3)
    row(f"`fuzz` on `{PLAIN}`", f"{plain:,.0f} cases/s")
    for name, rate in zip(REFINED, rates, strict=True):
        at_least(f"`fuzz` on {name}", rate, plain, "the list", 0.5)
