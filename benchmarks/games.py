"""Real puzzles' answers, played through the advisor, which knows only our own lists."""

from collections import defaultdict
from statistics import fmean

from benchmarks.bench import Bench, show
from guesstree.errors import NoResult
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import clue_for
from guesstree.rules.position import Position

#: For each mode and opener, on the 2315: the highest mean, and the most games over six guesses.
TARGETS = {
    "normal": {None: (3.49, 0), "stare": (3.515, 0), "adieu": (3.69, 0)},
    "hard": {None: (3.595, 2), "stare": (3.625, 4), "adieu": (3.80, 3)},
}
#: With our opener, on the 3158: the most games that are lost or never found.
MOST_MISSED = {"normal": 28, "hard": 50}


def guesses_taken(
    advisor: OneBoardAdvisor, position: Position, answers: list[str]
) -> dict[str, int]:
    """How many guesses find each of `answers`. One that no list has is never found."""
    guess, groups, taken = str(advisor.advise(position).guess), defaultdict(list), {}
    for answer in answers:
        groups[clue_for(guess, answer)].append(answer)
    for clue, group in groups.items():
        if clue.wins:
            taken[guess] = len(position.clues) + 1
            continue
        try:
            taken |= guesses_taken(advisor, advisor.after(position, clue), group)
        except NoResult:
            continue
    return taken


def run(bench: Bench) -> None:
    original, wider = bench.game(2315).answers, bench.game(3158).answers
    for mode, targets in TARGETS.items():
        for opener, (highest_mean, most_lost) in targets.items():
            advisor = OneBoardAdvisor(set_up(Options("likely", mode=mode, opener=opener)))
            answers = original if opener else sorted({*original, *wider})
            taken = guesses_taken(advisor, advisor.position(), list(answers))
            mean, lost, unfound = _tally(taken, original)
            show(
                what := f"{mode}, from {advisor.advise().guess}, on the 2315",
                f"mean {mean:.4f}, {lost} over six guesses, {len(unfound)} never found",
                f"{highest_mean} and {most_lost}",
                mean <= highest_mean and lost <= most_lost,
            )
            bench.expect(f"{what}, unfound but shown", unfound - advisor.setup.hidden, set())
            if not opener:
                mean, lost, unfound = _tally(taken, wider)
                figure = f"mean {mean:.4f}, {lost} over six guesses, {len(unfound)} never found"
                most = MOST_MISSED[mode]
                show("  on the 3158", figure, f"{most} in all", lost + len(unfound) <= most)


def _tally(taken: dict[str, int], answers: tuple[str, ...]) -> tuple[float, int, set[str]]:
    """The mean over the words found, the games over six guesses, and the words never found."""
    found = [taken[answer] for answer in answers if answer in taken]
    return fmean(found), sum(guesses > 6 for guesses in found), set(answers) - taken.keys()
