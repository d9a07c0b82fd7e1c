"""Reading users' lists: what it adds to a lookup, and how it grows with the size of the list."""

import json
import random
import time
import tracemalloc
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from openpyxl import Workbook

from benchmarks.bench import GUESSTREE, Bench, medians, show
from guesstree.files import ARTIFACTS, MEGABYTE
from guesstree.lists.reader import read_list

SMALL, LARGE = 25_000, 200_000
#: The text of a file of each kind, from its words and weights.
TEXTS = {
    "clean.txt": lambda weights: "".join(f"{word}\n" for word in weights),
    "capitals.txt": lambda weights: "\r\n".join(weights).upper(),
    "one-line.txt": lambda weights: ", ".join(weights),
    "weights.csv": lambda weights: "".join(f"{word},{n}\n" for word, n in weights.items()),
    "weights.json": json.dumps,
    "words.js": lambda weights: f"export const words = {list(weights)};",
    "words.yml": lambda weights: "".join(f"- {word}\n" for word in weights),
}


def run(bench: Bench) -> None:
    _lookups(bench)
    for name in [*TEXTS, "weights.xlsx"]:
        small, large = (_cost(bench, name, count) for count in (SMALL, LARGE))
        slower, larger = (large[i] / small[i] * SMALL / LARGE for i in (0, 1))
        figure = (
            f"{large[0]:.2f} s and {large[1]:.0f} MB; a word takes {slower:.2f} times the time "
            f"and {larger:.2f} times the memory that it does among {SMALL:,}"
        )
        show(f"{LARGE:,} words in {name}", figure, "about 1", max(slower, larger) < 2)


def _lookups(bench: Bench) -> None:
    if not bench.release:
        print("No earlier release was given (make bench RELEASE=path/to/its/guesstree-build).")
        return
    clean, other = ARTIFACTS / "lists" / "answers-5.txt", bench.scratch / "capitals.txt"
    other.write_text(clean.read_text().upper())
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
    """Return the least seconds of three readings, and the peak of Python's memory in megabytes."""
    path, seconds = _written(bench.scratch / name, count), []
    for _ in range(3):
        start = time.perf_counter()
        bench.expect(f"the words in {name}", len(read_list(path).words), count)
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    read_list(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(seconds), peak / MEGABYTE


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
