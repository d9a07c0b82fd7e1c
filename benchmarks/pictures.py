"""Real screenshots: how many are read, and how fast. Every refusal and disagreement is listed."""

import csv
import statistics
import time
from pathlib import Path

import guesstree
from benchmarks.bench import GUESSTREE, Bench, show, timed
from benchmarks.hosted import hosted
from guesstree.reading.pictures.decoding import SUFFIXES

_IN_BROWSER = 20
_SHOWS = """(clues) => clues === [...document.querySelectorAll("#solve-board [data-clue]")]
  .map((row) => row.dataset.clue).join(" ")"""


def run(bench: Bench) -> None:
    _labelled(bench)
    if bench.pictures is None:
        print("No screenshots were given (make bench PICTURES=folder), so that is all.")
        return
    files = sorted(path for path in bench.pictures.iterdir() if path.suffix.lower() in SUFFIXES)
    seconds, read, won = [], 0, 0
    for path in files:
        start = time.perf_counter()
        clues = _clues_or_refusal(path)
        seconds.append(time.perf_counter() - start)
        if isinstance(clues, str):
            print(f"refused {path.name}: {clues}")
            continue
        read += 1
        rows = [clue.split(":") for clue in clues]
        if rows and set(rows[-1][1]) == {"g"}:
            won += 1
            # A won game checks itself, since every row must agree with the last.
            bench.expect(
                path.name, [guesstree.score(w, rows[-1][0]) for w, _ in rows], [c for _, c in rows]
            )
        else:
            print(f"not won, so unchecked, {path.name}: {' '.join(clues)}")
    share, mean = read / len(files), statistics.mean(seconds)
    show("read", f"{read} of {len(files)} ({share:.1%}), {won} of them won", "99%", share >= 0.99)
    slowest = f"{statistics.quantiles(seconds, n=100)[-1]:.3f} s at the 99th percentile"
    show("a picture, from its file", f"{mean:.3f} s on average, {slowest}", "0.2 s", mean <= 0.2)
    _in_browser(bench, files[:: -(-len(files) // _IN_BROWSER)])


def _in_browser(bench: Bench, files: list[Path]) -> None:
    """From the choice of a file until Solve shows its rows, on a static site that has loaded."""
    timed([GUESSTREE, "site", "--out", bench.scratch / "site"])
    seconds = []
    with hosted(bench.scratch / "site") as site:
        for path in files:
            if isinstance(clues := _clues_or_refusal(path), str):
                continue
            if not seconds:
                page = site.visit()
                page.get_by_text("Ready offline").wait_for(timeout=120_000)
            start = time.perf_counter()
            page.locator("#solve input[type=file]").set_input_files(path)
            page.wait_for_function(_SHOWS, arg=" ".join(clues))
            seconds.append(time.perf_counter() - start)
            page.wait_for_timeout(3000)  # for the game's review, which goes into the history
    first, *others = seconds
    figure = f"{statistics.mean(others):.2f} s on average, {max(others):.2f} s at the most"
    show(f"{len(others)} of them in the browser", figure, "1 s", statistics.mean(others) <= 1)
    show("the first of a visit", f"{first:.2f} s", "1 s", first <= 1)


def _labelled(bench: Bench) -> None:
    folder = bench.reference / "pictures"
    labels = list(csv.DictReader((folder / "rows.tsv").read_text().splitlines(), delimiter="\t"))
    right = 0
    for label in labels:
        clues = _clues_or_refusal(folder / label["file"])
        if isinstance(clues, str):
            print(f"refused {label['file']}: {clues}")
            right += not label["rows"]
        else:
            bench.expect(label["file"], clues, label["rows"].split())
            right += clues == label["rows"].split()
    show("labelled pictures", f"{right} of {len(labels)} right", "11", right >= 11)


def _clues_or_refusal(path: Path) -> list[str] | str:
    try:
        return guesstree.read_picture(path)
    except guesstree.GuesstreeError as refusal:
        return str(refusal)
