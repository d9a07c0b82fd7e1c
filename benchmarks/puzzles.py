"""The wait for a move on several boards and against the adversary, on each built-in list."""

from benchmarks.bench import GUESSTREE, Bench, medians, timed
from benchmarks.moves import IMPORT, show_time
from guesstree.lists.builtin import lengths_of
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.practice import host_for
from guesstree.play.setup import set_up

TARGET = 20


def run(_: Bench) -> None:
    (floor,) = medians(IMPORT, rounds=15)
    for name in ("likely", "answers", "equations", "primes"):
        for length in lengths_of(name):
            flags = ["--answers", name, "--length", length]
            waits = [wait for boards in (2, 4, 8, 32) for wait in _on_boards(name, length, boards)]
            seconds, where = max(waits)
            show_time(f"{name}-{length}, the slowest on boards, {where}", seconds, floor, TARGET)
            hint = timed([GUESSTREE, "practice", "--adversary", *flags], input="/hint\n").seconds
            show_time(f"{name}-{length}, the first against the adversary", hint, floor, TARGET)


def _on_boards(name: str, length: int, boards: int) -> list[tuple[float, str]]:
    """The seconds of the first three moves of a seeded game, each as a whole command."""
    advisor = advisor_for(set_up(Options(name, length=length, boards=boards)))
    host, clues, waits = host_for(advisor, seed=0), (), []
    flags = ["--answers", name, "--length", length, "--boards", boards, "--json"]
    while len(clues) < 3 and not host.is_over(clues):
        move = timed([GUESSTREE, "next", *flags, "--", *clues])
        waits.append((move.seconds, f"move {len(clues) + 1} on {boards}"))
        clues = host.play(clues, [move.fields["guess"]])
    return waits
