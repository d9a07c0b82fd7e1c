"""The service under load, on loopback: its lookups and its live moves. Needs wrk."""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlencode

import psutil

from benchmarks.bench import Bench, show
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import Clue, clue_for

CONNECTIONS = 32
BY_ENTROPY = "&strategy=entropy"
LEAST_SHARE_OF_HEALTH = 0.70
MOST_LIVE_SECONDS, MOST_LOOKUP_SECONDS = 0.030, 0.010

#: Makes wrk ask for each path of a file in turn.
_EACH_IN_TURN = """
local requests, at = {}, 0
function init(args)
  for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
"""


def run(bench: Bench) -> None:
    if not shutil.which("wrk"):
        sys.exit("error: wrk is not on the PATH. Install it, as with: apt install wrk")
    seconds, moves = 10, 100
    advisor = OneBoardAdvisor(set_up(Options("likely")))
    lookups = tree_positions(advisor)

    with running_service() as (port, _):
        health, _ = load(port, ["/api/v1/health"], seconds)
        first = timings(port, lookups)
        show("a lookup that is not cached", f"{statistics.median(first) * 1000:.1f} ms")
        rate, errors = load(port, lookups, seconds)
        show(
            f"lookups over {len(lookups):,} positions, once each is cached",
            f"{rate:,.0f}/s, {rate / health:.0%} of health's {health:,.0f}/s, {errors} errors",
            f"{LEAST_SHARE_OF_HEALTH:.0%} or more, no errors",
            met=rate >= LEAST_SHARE_OF_HEALTH * health and not errors,
        )

        live = second_moves(advisor, moves)
        median = statistics.median(timings(port, (path + BY_ENTROPY for path in live)))
        show(
            f"a second move by entropy, over {moves} positions",
            f"{median * 1000:.1f} ms at the median",
            f"{MOST_LIVE_SECONDS * 1000:.0f} ms or less",
            met=median <= MOST_LIVE_SECONDS,
        )

        with ThreadPoolExecutor() as searchers:
            searches = [searchers.submit(timings, port, live[start::4]) for start in range(4)]
            waits, fresh = [], (f"{path}&length=5" for path in lookups if "clue" in path)
            for path in takewhile(lambda _: not searches[0].done(), fresh):
                waits += timings(port, [path])
        searched = [seconds for each in searches for seconds in each.result()]
        show("by the search, four at a time", f"{statistics.median(searched) * 1000:.0f} ms")
        show(
            f"  {len(waits):,} uncached lookups meanwhile",
            f"{statistics.median(waits) * 1000:.1f} ms, and {max(waits) * 1000:.0f} ms at most",
        )

        _lookups_among_new_past_answers(port, advisor, lookups)


def _lookups_among_new_past_answers(
    port: int, advisor: OneBoardAdvisor, lookups: list[str]
) -> None:
    """Ten clients each ask with past answers that the service has not seen, so it sets games up."""
    chance, answers = random.Random(2), advisor.game.answers
    newcomers = [
        f"/api/v1/next?clue=slate:bygbb&used={','.join(chance.sample(answers, 1400))}"
        for _ in range(60)
    ]
    with ThreadPoolExecutor(10) as threads:
        clients = [threads.submit(timings, port, newcomers[start::10]) for start in range(10)]
        waits, fresh = [], (f"{path}&mode=normal" for path in lookups if "clue" in path)
        timings(port, [next(fresh)])
        for path in takewhile(lambda _: not clients[0].done(), fresh):
            waits += timings(port, [path])
        for client in clients:
            client.result()
    median = statistics.median(waits)
    show(
        f"{len(waits):,} uncached lookups among {len(newcomers)} requests with new past answers",
        f"{median * 1000:.1f} ms at the median, and {max(waits) * 1000:.0f} ms at most",
        f"{MOST_LOOKUP_SECONDS * 1000:.0f} ms or less",
        met=median <= MOST_LOOKUP_SECONDS,
    )


@contextmanager
def running_service() -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "guesstree", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (port,) = re.findall(r":(\d+)/", server.stdout.readline())
            yield int(port), psutil.Process(server.pid)
        finally:
            server.terminate()


def next_after(clues: Iterable[Clue]) -> str:
    return f"/api/v1/next?{urlencode({'clue': list(map(str, clues))}, doseq=True)}"


def tree_positions(advisor: OneBoardAdvisor) -> list[str]:
    """A lookup for every position of the default tree, shuffled."""
    paths, waiting = [], [advisor.position()]
    while waiting:
        position = waiting.pop()
        paths.append(next_after(position.clues))
        guess = advisor.advise(position).guess or ""
        clues = {clue_for(guess, answer) for answer in position.candidates}
        waiting += [position.after(clue) for clue in sorted(clues) if not clue.wins]
    random.Random(0).shuffle(paths)
    return paths


def second_moves(advisor: OneBoardAdvisor, moves: int) -> list[str]:
    """Each has an opener of its own, so that neither a tree nor a cache has the move."""
    chance, answers, opener = random.Random(0), advisor.game.answers, advisor.advise().guess
    openers = chance.sample([word for word in answers if word != opener], moves)
    return [next_after([clue_for(word, chance.choice(answers))]) for word in openers]


def load(port: int, paths: list[str], seconds: int) -> tuple[float, int]:
    """The requests a second that wrk gets over these paths, and how many of them fail."""
    with tempfile.TemporaryDirectory() as folder:
        script, listed = Path(folder, "each.lua"), Path(folder, "paths")
        script.write_text(_EACH_IN_TURN)
        listed.write_text("\n".join(paths))
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s", str(script)]
        report = subprocess.check_output(
            ["wrk", *options, f"http://127.0.0.1:{port}", "--", str(listed)], text=True
        )
    failures = "".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", report))
    (rate,) = re.findall(r"Requests/sec:\s*([\d.]+)", report)
    return float(rate), sum(map(int, re.findall(r"\d+", failures)))


def timings(port: int, paths: Iterable[str]) -> list[float]:
    """The seconds that each request takes, one at a time."""
    seconds = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for path in paths:
            start = time.perf_counter()
            connection.request("GET", path)
            reply = json.load(connection.getresponse())
            seconds.append(time.perf_counter() - start)
            if "error" in reply:
                sys.exit(f"error: {path} was refused: {reply['error']}")
    return seconds
