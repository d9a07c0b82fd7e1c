"""What every part of the benchmark uses: the lists, the two solvers, a clock and a scale."""

import json
import re
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from guesstree.files import MEGABYTE
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.game import Game

GUESSTREE = Path(sys.executable).with_name("guesstree")
BUILD = Path(sys.executable).with_name("guesstree-build")

_GUESSES_FOR = {2309: 12972, 2315: 12972, 3158: 14855, 12972: 12972}


class Run(NamedTuple):
    seconds: float
    output: str
    #: Peak resident memory in megabytes: of the largest process, and of all of them together.
    largest: float = 0
    together: float = 0

    @property
    def fields(self) -> dict[str, Any]:
        return json.loads(self.output)


class PeerRun(NamedTuple):
    #: By its own clock, which starts once its pattern table is built.
    search_seconds: float
    seconds: float
    total: int


@dataclass
class Bench:
    reference: Path
    peer: Path | None
    scratch: Path
    release: Path | None = None
    doddle: Path | None = None
    tables: Path | None = None
    pictures: Path | None = None
    rival: Path | None = None
    wrong: int = 0

    def lists(self, answers: int) -> tuple[Path, Path]:
        guesses = self.reference / f"guesses-{_GUESSES_FOR[answers]}.txt"
        own = self.reference / f"answers-{answers}.txt"
        return guesses if answers == _GUESSES_FOR[answers] else own, guesses

    def flags(self, answers: int) -> list[object]:
        answers_file, guesses_file = self.lists(answers)
        return ["--answers", answers_file, "--guesses", guesses_file]

    def game(self, answers: int, mode: str = "normal") -> Game:
        return set_up(Options(*self.lists(answers), mode=mode)).game

    def tree(self, *arguments: object) -> list[object]:
        """The command that builds a tree and prints the referee's figures."""
        return [BUILD, "tree", "--out", self.scratch / "tree.json", "--json", *arguments]

    def peer_command(self, answers: int, *arguments: object) -> list[object]:
        answers_file, guesses_file = self.lists(answers)
        return [self.peer, "-h", answers_file, "-a", guesses_file, *arguments]

    def run_peer(self, answers: int, *arguments: object) -> PeerRun:
        seconds, output, *_ = timed(self.peer_command(answers, *arguments), cwd=self.scratch)
        search = re.findall(r"Time taken = ([\d.]+)s", output)[-1]
        total = re.findall(r"Best first guess score\D+(\d+)", output)[-1]
        return PeerRun(float(search), seconds, int(total))

    def expect(self, what: str, found: object, published: object) -> None:
        if found != published:
            self.wrong += 1
            print(f"WRONG: {what} is {found}, and should be {published}", flush=True)


def show(what: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"  [target {target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"{what}: {figure}{verdict}", flush=True)


def timed(command: list[object], status: int = 0, **options: Any) -> Run:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode != status:
        sys.exit(f"error: {' '.join(map(str, command))} failed: {done.stderr.strip()}")
    return Run(time.perf_counter() - start, done.stdout)


def medians(*commands: list[object], rounds: int = 7, **options: Any) -> list[float]:
    """Each command's median seconds. They take turns, so that noise falls on all alike."""
    runs = [[timed(command, **options).seconds for command in commands] for _ in range(rounds)]
    return [statistics.median(seconds) for seconds in zip(*runs, strict=True)]


def show_beside_release(
    bench: Bench, what: str, command: list[object], target: float = 0, rounds: int = 5
) -> None:
    """Show a command's best time, and how many times as fast as the release's that is."""
    program, *arguments = command
    programs = [program]
    if bench.release:
        programs.append(bench.release.with_name(Path(str(program)).name))
    runs = [[timed([each, *arguments]).seconds for each in programs] for _ in range(rounds)]
    ours, *theirs = map(min, zip(*runs, strict=True))
    if not theirs:
        show(what, f"{ours:.2f} s")
        return
    gain = theirs[0] / ours
    figure = f"{ours:.2f} s against the release's {theirs[0]:.2f} s: {gain:.2f} times as fast"
    show(what, figure, f"{target} times" if target else "", gain >= target)


def watched(command: list[object]) -> Run:
    """As `timed`, with the memory of the command and its workers, sampled ten times a second."""
    start, largest, together = time.perf_counter(), 0, 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    while True:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
            largest, together = max(largest, *sizes), max(together, sum(sizes))
        with suppress(subprocess.TimeoutExpired):
            output, _ = process.communicate(timeout=0.1)
            break
    if process.returncode:
        sys.exit(f"error: {' '.join(map(str, command))} failed.")
    return Run(time.perf_counter() - start, output, largest / MEGABYTE, together / MEGABYTE)
