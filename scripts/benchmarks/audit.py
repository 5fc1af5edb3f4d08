"""An audit of a saved thread with no reference, so that its answers meet each other."""

import html
import json
from collections import Counter

from .measuring import Measured, measure, row, write

CASES = "[3, 1, 2] -> 6\n[5] -> 5\n[2, 2, 7, 1] -> 12\n[9, 8] -> 17"

# A language, the start of a comment in it, a source, and the finding that it deserves.
ANSWERS = [
    ("Python 3", "#", "lambda l:sum(l)", "holds"),
    ("Python 3", "#", "print(sum(eval(input())))", "holds"),
    ("Python 3", "#", "print(sum(map(int,input().split())))", "holds"),
    ("JavaScript (ES6)", "//", "l=>l.reduce((a,b)=>a+b)", "holds"),
    ("JavaScript (Node.js)", "//", "l=>eval(l.join`+`)", "holds"),
    ("Perl 5", "#", "sub{my$s;$s+=$_ for@_;$s}", "holds"),
    ("C (gcc)", "//", "f(a,n)int*a;{return n?*a+f(a+1,n-1):0;}", "holds"),
    ("Python 3", "#", "lambda l:sum({*l})", "wrong"),
    ("Python 3", "#", "lambda l:sum(l[:4])", "disputed"),
    ("Python 3", "#", "lambda l,m:l[m]", "unclear"),
]


def audit(golfcheck: str, size: int) -> Measured:
    """A comment makes each source differ, so that no verdict comes from the cache."""
    answers = [ANSWERS[number % len(ANSWERS)] for number in range(size)]
    page = f'<div id="question"><div class="s-prose">Tests:<pre>{CASES}</pre></div></div>'
    for number, (language, comment, source, _) in enumerate(answers):
        code = f"{source}{comment}{size}.{number}"
        body = f"<h1>{language}, {len(code)} bytes</h1><pre>{html.escape(code)}</pre>"
        page += f'<div class="answer" id="answer-{number}"><div class="s-prose">{body}</div></div>'
    command = [golfcheck, "audit", str(write(f"thread-{size}.html", page)), "--format=json"]
    ran = measure(command, watch_memory=True, wanted_status=1)
    found = [entry["finding"] for entry in json.loads(ran.stdout)["entries"]]
    is_true = found == [finding for *_, finding in answers]
    counts = ", ".join(f"{count} {finding}" for finding, count in Counter(found).items())
    row(f"the findings of {size:,} answers", counts, "", "all true", is_true)
    return ran


def run(golfcheck: str) -> None:
    small = audit(golfcheck, 30)
    row("an audit of 30 answers", f"{small.seconds:.1f} s", "", "≤ 60", small.seconds <= 60)
    large = audit(golfcheck, 1000)
    growth = (large.seconds / 1000) / (small.seconds / 30)
    row("an audit of 1,000", f"{large.seconds:.0f} s", f"{growth:.2f} an answer", "about 1")
    row("its memory", f"{large.peak_mib:.0f} MiB", "", "< 200", large.peak_mib < 200)
