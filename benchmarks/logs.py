"""Logs of up to 200,000 games: the time and the memory to read, review and import each."""

import datetime
import json
import random
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.bench import GUESSTREE, Bench, show, watched
from guesstree import load_game
from guesstree.rules.position import Position

SIZES = 2_000, 20_000, 200_000
OPENERS = ["crane", "slate", "adieu", "stare", "raise"]

_READ = """import sys
from guesstree.play.options import Options
from guesstree.reading.sources import load_log
assert len(load_log(sys.argv[1], {}, Options(), print).entries) == int(sys.argv[2])"""


def run(bench: Bench) -> None:
    """Ten times the games may take ten times the time and the memory, and a fifth for noise."""
    logs = {size: _logs(bench.scratch, size) for size in SIZES}
    lists, out = ["--answers", "answers", "--json"], bench.scratch / "turns.parquet"
    jobs = {
        "reading JSON Lines": lambda size: [sys.executable, "-c", _READ, logs[size][0], size],
        "reading CSV": lambda size: [sys.executable, "-c", _READ, logs[size][1], size],
        "review --games": lambda size: (
            [GUESSTREE, "review", "--games", logs[size][0], "--by", "model", "--out", out, *lists]
        ),
        "history --import": lambda size: [GUESSTREE, "history", "--import", logs[size][1], *lists],
    }
    for title, job in jobs.items():
        before = None
        for size in SIZES:
            done = watched(job(size))
            (bench.scratch / "history.jsonl").unlink(missing_ok=True)
            what = f"{title}, {size:,} games"
            figure = f"{done.seconds:.1f} s, {done.largest:.0f} MB"
            if before is None:
                show(what, figure)
            else:
                growth = max(done.seconds / before.seconds, done.largest / before.largest)
                show(what, f"{figure}, {growth:.1f} times", "12 times", growth <= 12)
            before = done


def _logs(folder: Path, size: int) -> tuple[Path, Path]:
    """Write the same games as JSON Lines and as CSV."""
    games, lines, table = list(_games(size)), folder / f"{size}.jsonl", folder / f"{size}.csv"
    lines.write_text("".join(json.dumps(game) + "\n" for game in games))
    rows = (game | {"guesses": " ".join(game["guesses"])} for game in games)
    table.write_text("\n".join([",".join(games[0]), *(",".join(row.values()) for row in rows)]))
    return lines, table


def _games(count: int) -> Iterator[dict]:
    """Each has one of five openers, and then words that fit. One move in fifty is invalid."""
    game, chance = load_game("answers"), random.Random(0)
    opened = cache(Position.of(game).after)
    for number in range(count):
        answer, guesses = chance.choice(game.answers), [chance.choice(OPENERS)]
        position = opened(game.clue_for(guesses[0], answer))
        while guesses[-1] != answer and len(guesses) < game.max_guesses:
            if chance.random() < 0.02:
                guesses.append("pass")
                continue
            guesses.append(chance.choice(position.candidates))
            position = position.after(game.clue_for(guesses[-1], answer))
        day = datetime.date(2022, 1, 1) + datetime.timedelta(number % 1500)
        own = {"id": str(number), "model": f"m{number % 10}", "date": day.isoformat()}
        yield own | {"guesses": guesses, "answer": answer}
