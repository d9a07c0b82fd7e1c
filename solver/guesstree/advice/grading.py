"""Grading a game: each guess on what could be known then, with luck kept apart from skill."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from guesstree.advice.advisor import Advisor
from guesstree.advice.costs import PerfectPlay
from guesstree.advice.grades import Grade, Luck, Review, Turn
from guesstree.errors import BadInput, NoResult, Note
from guesstree.rules.clues import Clue, Clues, clue_for
from guesstree.rules.position import Position

#: A guess within this many bits of the top of the ranking, bonus included, is as good as any.
_NEAR = 0.02


def review(
    advisor: Advisor,
    clues: str | Iterable[str | Clue],
    exact: bool = False,
    *,
    answer: str | None = None,
    note: Note = lambda _: None,
) -> Review:
    """Grade a won, lost or unfinished game against the advisor's own moves.

    `answer` is for a game that does not end on it. With `exact` each turn gets its cost, and
    `note` hears of a search that may take long before it starts.
    """
    played = advisor.game.clues(clues)
    if not played:
        raise BadInput("there is no guess to review. Give one or more.")
    answer = _answer_of(advisor, played, answer)
    positions = [advisor.position()]
    with suppress(NoResult):  # the positions end where no listed word fits
        for clue in played:
            positions.append(advisor.after(positions[-1], clue))
    notes = tuple(_oddities(advisor, played, answer, no_fit=len(positions) <= len(played)))

    perfect, turns = PerfectPlay(advisor, note) if exact else None, []
    for number, clue in enumerate(played):
        before, after, *_ = (*positions[number : number + 2], None, None)
        turn = Turn(clue, Grade.BEST if clue.wins else Grade.RANKED, remaining_after=int(clue.wins))
        if before:
            turn = grade(advisor, before, clue)
            if _was_known(before, played, answer) and not clue.wins:
                turn = replace(turn, grade=Grade.WASTED)
            if perfect:
                turn = replace(turn, cost=perfect.cost(before, clue.guess))
        if before and after:
            wider = None if after.game is before.game else advisor.widened_to(after)
            turn = replace(turn, remaining_after=len(after.candidates), widened_to=wider)
        turns.append(turn)
    return Review(advisor.game, tuple(turns), answer, notes)


def grade(advisor: Advisor, position: Position, clue: Clue) -> Turn:
    """A turn as it looks from its own position, with no regard to how the game went on."""
    words = [clue.guess, *advisor.set_move(position)]
    own, *standards = advisor.planner(position, words).appraise(words)
    best = clue.wins or own.behind <= _NEAR or any(own.keys == other.keys for other in standards)
    pick = standards[0]
    turn = Turn(
        clue,
        Grade.BEST if best else Grade.RANKED,
        best=pick.split.word,
        better_than=own.better_than,
        remaining_before=len(position.candidates),
        chances=_luck(position, clue),
    )
    if best or pick.keys >= own.keys:
        return turn
    why = f"Why {advisor.game.alphabet.capitals(pick.split.word)} ranked higher"
    return replace(turn, splits=(own.split, pick.split), why_text=why)


def _luck(position: Position, clue: Clue) -> Luck | None:
    """How the clue's group compares in size with the others that its guess might have got."""
    groups = position.split(clue.guess)
    if clue not in groups:
        return None
    left = {each: 0 if each.wins else len(group.candidates) for each, group in groups.items()}
    worse = sum(group.weight for each, group in groups.items() if left[each] > left[clue])
    better = sum(group.weight for each, group in groups.items() if left[each] < left[clue])
    return Luck(worse / position.weight, better / position.weight)


def _was_known(position: Position, game: Clues, answer: str | None) -> bool:
    """Whether one word was left and was the answer, as far as the whole game shows."""
    if len(position.candidates) > 1:
        return False
    (word,) = position.candidates
    return word == answer if answer else all(clue.fits(word) for clue in game)


def _answer_of(advisor: Advisor, clues: Clues, given: str | None) -> str | None:
    """The answer, if it is known. Raises if a clue disagrees with it."""
    if given is None:
        return advisor.position(clues).candidates[0] if clues[-1].wins else None
    answer = advisor.game.word(given)
    for clue in clues:
        if not clue.fits(answer):
            raise BadInput(
                f"{clue} disagrees with the answer {advisor.game.alphabet.capitals(answer)}, "
                f"which gives {clue_for(clue.guess, answer)}. Check the colours and the answer."
            )
    return answer


def _oddities(advisor: Advisor, clues: Clues, answer: str | None, no_fit: bool) -> Iterator[str]:
    """What suggests a slip in the game or its options. `no_fit`: no listed word fits it."""
    game, shown = advisor.game, advisor.game.alphabet.capitals
    if answer is None and no_fit:
        try:
            advisor.position(clues)
        except NoResult as reason:
            yield str(reason)
    if answer and answer in advisor.setup.excluded:
        yield f"the answer {shown(answer)} is excluded. Check the exclusion list."
    for number, clue in enumerate(clues):
        if rule := game.why_illegal(clue.guess, clues[:number]):
            word = shown(clue.guess)
            yield f"{game.mode} mode forbids {word}: {rule}. Check the word and the mode."
