"""Real puzzles' answers, played through the advisor, which knows only our own lists."""

from collections import Counter, defaultdict

from benchmarks.bench import Bench, show
from guesstree.advice.advisor import Advisor
from guesstree.errors import NoResult
from guesstree.rules.clues import clue_for
from guesstree.rules.position import Position
from guesstree.setup.options import Options
from guesstree.setup.resolve import set_up

#: For `likely`: the highest mean, and the most games over six guesses.
TARGETS = {2315: (3.52, 0), 3158: (3.68, 10)}


def guesses_taken(advisor: Advisor, position: Position, answers: list[str]) -> dict[str, int]:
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
    real = {count: bench.game(count).answers for count in TARGETS}
    for belief in ("answers", "likely"):
        advisor = Advisor(set_up(Options(answers=belief)))
        taken = guesses_taken(advisor, advisor.position(), sorted(set().union(*real.values())))
        for count, (highest_mean, most_lost) in TARGETS.items():
            found = Counter(taken[answer] for answer in real[count] if answer in taken)
            mean = sum(found.elements()) / found.total()
            lost = sum(games for guesses, games in found.items() if guesses > 6)
            show(
                f"{belief} on the real {count}",
                f"mean {mean:.4f}, {lost} over six guesses, {count - found.total()} never found",
                f"{highest_mean} and {most_lost}" if belief == "likely" else "",
                mean <= highest_mean and lost <= most_lost,
            )
