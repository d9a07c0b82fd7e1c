"""Reading users' lists: what it adds to a lookup, and how it grows with the size of the list."""

import json
import random
import sys
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from openpyxl import Workbook

from benchmarks.bench import BUILD, GUESSTREE, Bench, medians, show, timed
from guesstree.files import ARTIFACTS

SMALL, LARGE = 50_000, 200_000
#: Runs a command, and prints its peak memory in kilobytes.
_WITH_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
#: The text of a file of each kind, from its words and weights.
TEXTS = {
    "clean.txt": lambda weights: "".join(f"{word}\n" for word in weights),
    "titled.txt": lambda weights: "\r\n".join(["My words", *weights]),
    "one-line.txt": lambda weights: ", ".join(weights),
    "weights.csv": lambda weights: "".join(f"{word},{n}\n" for word, n in weights.items()),
    "weights.json": json.dumps,
    "words.js": lambda weights: f"export const words = {list(weights)};",
    "words.yml": lambda weights: "".join(f"- {word}\n" for word in weights),
}


def run(bench: Bench) -> None:
    _lookups(bench)
    for name in [*TEXTS, "weights.xlsx"]:
        floor, small, large = (_cost(bench, name, count) for count in (100, SMALL, LARGE))
        slower, larger = (
            (large[i] - floor[i]) / (small[i] - floor[i]) * SMALL / LARGE for i in (0, 1)
        )
        figure = (
            f"{large[0]:.1f} s and {large[1]:.0f} MB; a word takes {slower:.2f} times the time "
            f"and {larger:.2f} times the memory that it does among {SMALL:,}"
        )
        # Work that grew with the square of the size would make these 4.
        show(f"{LARGE:,} words in {name}", figure, "under 2", max(slower, larger) < 2)


def _lookups(bench: Bench) -> None:
    if not bench.release:
        print("No earlier release was given (make bench RELEASE=path/to/its/guesstree-build).")
        return
    clean, other = ARTIFACTS / "lists" / "answers-5.txt", bench.scratch / "titled.txt"
    other.write_text(f"# My words\n{clean.read_text()}")
    for what, lists in {
        "the built-in lists": [],
        "a clean file": ["--answers", clean, "--guesses", "guesses"],
        "any other file": ["--answers", other, "--guesses", "guesses"],
    }.items():
        lookup = ["next", "trace:bybbb", *lists]
        earlier = bench.release.with_name("guesstree")
        now, then = medians([GUESSTREE, *lookup], [earlier, *lookup], rounds=31)
        figure = f"{now * 1000:.0f} ms, {now / then:.2f} times the earlier release's"
        show(f"a lookup on {what}", figure, "no slower", now <= 1.05 * then)


def _cost(bench: Bench, name: str, count: int) -> tuple[float, float]:
    """Return the seconds and megabytes that `lists --from` takes, as the least of two runs."""
    path = _written(bench.scratch / name, count)
    command = [BUILD, "lists", "--from", path, "--out", bench.scratch / "read", "--json"]
    runs = [timed([sys.executable, "-c", _WITH_PEAK, *command]) for _ in range(2)]
    bench.expect(f"the words in {name}", runs[0].output.split("\n")[0], _told(count))
    kilobytes = min(int(run.output.split()[-1]) for run in runs)
    return min(run.seconds for run in runs), kilobytes / 1024


def _told(count: int) -> str:
    return json.dumps({"length": 5, "answers": count})


def _written(path: Path, count: int) -> Path:
    rng = random.Random(0)
    words = list(map("".join, islice(product(ascii_lowercase, repeat=5), count)))
    weights = {word: rng.randint(1, 10**6) for word in rng.sample(words, count)}
    if path.name in TEXTS:
        path.write_text(TEXTS[path.name](weights))
        return path
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in weights.items():
        sheet.append(row)
    book.save(path)
    return path
