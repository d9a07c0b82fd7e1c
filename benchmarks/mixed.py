"""The service's memory over requests that mix every list, mode and strategy."""

import random
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from urllib.parse import urlencode

from benchmarks.bench import Bench, show
from benchmarks.service import running_service, timings
from guesstree.files import MEGABYTE
from guesstree.planning.strategies import STRATEGIES
from guesstree.rules.modes import Mode
from guesstree.web.offer import built_in_games

REQUESTS, STAGES, MOST_BYTES, MOST_GROWTH = 10_000, 4, 300 * MEGABYTE, 10 * MEGABYTE


def run(bench: Bench) -> None:
    paths, done = _requests(), threading.Event()
    with running_service() as (port, process), ThreadPoolExecutor() as threads:

        def peak() -> int:
            sizes = iter(lambda: done.wait(0.02) or process.memory_info().rss, True)
            return max(sizes)

        highest, sizes = threads.submit(peak), [process.memory_info().rss]
        try:
            for _ in range(STAGES):
                halves = [list(islice(paths, REQUESTS // STAGES // 2)) for _ in range(2)]
                list(threads.map(timings, [port, port], halves))
                sizes.append(process.memory_info().rss)
        finally:
            done.set()
    show(
        f"memory at the start and after each quarter of {REQUESTS:,} requests, two at a time",
        ", ".join(f"{size / MEGABYTE:.0f}" for size in sizes)
        + f" MB; peak {highest.result() / MEGABYTE:.0f} MB",
        f"under {MOST_BYTES // MEGABYTE} MB, and flat",
        highest.result() < MOST_BYTES and sizes[-1] - sizes[STAGES // 2] < MOST_GROWTH,
    )


def _requests() -> Iterator[str]:
    """After two random guesses. A mix lasts ten requests, and there are far more than are kept."""
    chance, games = random.Random(0), list(built_in_games().items())
    strategies = [name for name, strategy in STRATEGIES.items() if strategy.live]
    while True:
        (name, _), game = chance.choice(games)
        mix = {
            "answers": name,
            "mode": chance.choice([*Mode]),
            "strategy": chance.choice(strategies),
        }
        for route in ["next"] * 7 + ["rank", "suggest", "hint"]:
            answer, *guesses = chance.sample(game.answers, 3)
            clues = [str(game.clue_for(guess, answer)) for guess in guesses]
            yield f"/api/v1/{route}?{urlencode(mix | {'clue': clues}, doseq=True)}"
