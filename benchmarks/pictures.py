"""Real screenshots: how many are read, and how fast. Every refusal and disagreement is listed."""

import csv
import statistics
import time
from pathlib import Path

import guesstree
from benchmarks.bench import Bench, show
from guesstree.reading.pictures.decoding import SUFFIXES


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
