"""Reading cases, which has to take time in proportion to their number."""

import shutil
from functools import partial
from itertools import count

from .measuring import measure, medians, row, write

SIZES = (10_000, 100_000)


def with_a_reference(golfcheck: str) -> None:
    """`test` on listed cases that were just edited, so that the reference has to answer them anew."""
    cases = "".join(f'[[case]]\ninput = "{n}"\noutput = "{n * 2}"\n' for n in range(SIZES[0]))
    edits = count()

    def tested(name: str, rules: str) -> float:
        write(f"cases/{name}/challenge.toml", f'takes = "int"\ngives = "int"\n{rules}')
        write(f"cases/{name}/examples.toml", "\n" * next(edits) + cases)
        write(f"cases/{name}/twice.py", "lambda n:n*2")
        return measure([golfcheck, "test", write(f"solutions/{name}/a.py", "lambda n:n+n")]).seconds

    alone, checked = medians(
        partial(tested, "alone", ""), partial(tested, "checked", 'reference = "twice.py"')
    )
    job, ratio = "`test` on 10,000 listed cases, with a function as the reference", checked / alone
    row(job, f"{checked * 1e3:.0f} ms", f"{ratio:.2f} × without", "≤ 1.5", ratio <= 1.5)


def run(golfcheck: str) -> None:
    def imported(size: int) -> float:
        shutil.rmtree(f"cases/read-{size}", ignore_errors=True)
        return measure([golfcheck, "import", f"read-{size}.txt"]).seconds

    def stored(size: int) -> float:
        return measure([golfcheck, "cases", f"read-{size}"]).seconds

    for size in SIZES:
        lines = (f'[{n}, -{n % 97}, 3], "w{n}" -> {n * n}\n' for n in range(size))
        write(f"read-{size}.txt", "".join(lines))
    for job, read in [("`import` of pasted cases", imported), ("`cases` on their TOML", stored)]:
        few, many = medians(*(partial(read, size) for size in SIZES), repeats=3)
        figure = f"{few * 1e3:.0f}; {many * 1e3:.0f} ms"
        row(f"{job}, 10,000; 100,000", figure, f"{many / few:.1f} ×", "about 10")
    with_a_reference(golfcheck)
