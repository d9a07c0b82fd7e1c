"""The service's memory over requests that mix every list, mode and strategy."""

import random
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from urllib.parse import urlencode

from benchmarks.bench import Bench, show
from benchmarks.service import running_service, timings
from guesstree.engine.strategies import STRATEGIES
from guesstree.files import MEGABYTE
from guesstree.rules.modes import Mode
from guesstree.web.offer import built_in_games

REQUESTS, MOST_BYTES, MOST_GROWTH = 10_000, 300 * MEGABYTE, 10 * MEGABYTE


def run(bench: Bench) -> None:
    """A quarter counts by its median, since any one moment depends on the games that are cached."""
    paths, quarters = _requests(), list[list[int]]()
    with running_service() as (port, process), ThreadPoolExecutor() as threads:
        for _ in range(4):
            halves = [list(islice(paths, REQUESTS // 8)) for _ in range(2)]
            clients = [threads.submit(timings, port, half) for half in halves]
            quarters.append([])
            while wait(clients, timeout=0.02).not_done:
                quarters[-1].append(process.memory_info().rss)
            for client in clients:
                client.result()
    sizes, peak = list(map(statistics.median, quarters)), max(map(max, quarters))
    show(
        f"the median memory in each quarter of {REQUESTS:,} requests, two at a time",
        ", ".join(f"{size / MEGABYTE:.0f}" for size in sizes)
        + f" MB; peak {peak / MEGABYTE:.0f} MB",
        f"under {MOST_BYTES // MEGABYTE} MB, and flat",
        peak < MOST_BYTES and sizes[-1] - sizes[1] < MOST_GROWTH,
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
