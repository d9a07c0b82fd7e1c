"""Grading a game: each guess on what could be known then, with luck kept apart from skill."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from guesstree.advice.advisor import Advisor, GivenClues
from guesstree.advice.grades import Grade, Luck, Review, Turn
from guesstree.advice.perfect import PerfectPlay
from guesstree.advice.share import share_grid
from guesstree.errors import BadInput, NoResult
from guesstree.ranking.board import Board
from guesstree.ranking.standing import standings
from guesstree.rules.clues import Clue, Clues, clue_for
from guesstree.rules.game import Position
from guesstree.rules.modes import why_illegal
from guesstree.rules.patterns import all_green
from guesstree.rules.words import capitals

#: A guess within this many bits of the top of the ranking, bonus included, is as good as any.
_NEAR = 0.02


def clues_from_answer(advisor: Advisor, guesses: Iterable[str], answer: str) -> Clues:
    """The clues that these guesses get. Neither they nor the answer need be in any list."""
    answer = advisor.setup.word(answer)
    return advisor.clues([clue_for(advisor.setup.word(guess), answer) for guess in guesses])


def review(
    advisor: Advisor,
    clues: GivenClues,
    exact: bool = False,
    *,
    answer: str | None = None,
    warn: Callable[[str], None] | None = None,
) -> Review:
    """Grade a won, lost or unfinished game against the advisor's own moves.

    `answer` is for a game that does not end on it. With `exact` each turn gets its cost, and
    `warn` hears of a search that may take long before it starts.
    """
    played = advisor.clues(clues)
    if not played:
        raise BadInput("there is no guess to review. Give one or more.")
    answer = _answer_of(advisor, played, answer)
    positions = [advisor.position()]
    with suppress(NoResult):  # the positions end where no listed word fits
        for clue in played:
            positions.append(advisor.after(positions[-1], clue))
    notes = tuple(_oddities(advisor, played, answer, no_fit=len(positions) <= len(played)))

    perfect, turns = PerfectPlay(advisor, warn) if exact else None, []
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
    game, share = advisor.game, share_grid(advisor, played)
    return Review(tuple(turns), answer, game.max_guesses, share, notes, exact, game.dotless)


def grade(advisor: Advisor, position: Position, clue: Clue) -> Turn:
    """A turn as it looks from its own position, with no regard to how the game went on."""
    suggested = _suggested(advisor, position)
    board = Board.of(position).knowing([clue.guess])
    first, own, *others = standings(board, advisor.strategy, [clue.guess, *suggested])
    standards = [*others, first]
    best = clue.wins or own.behind <= _NEAR or any(own.keys == other.keys for other in standards)
    pick = standards[0]
    return Turn(
        clue,
        Grade.BEST if best else Grade.RANKED,
        best=pick.split.word,
        better_than=own.better_than,
        remaining_before=len(position.candidates),
        luck=_luck(board, clue),
        splits=(own.split, pick.split) if not best and pick.keys < own.keys else (),
    )


def _suggested(advisor: Advisor, position: Position) -> list[str]:
    """The move of `next` and the top of `rank`, where a tree, an opener or a search sets them."""
    if advisor.follows_ranking(position):
        return []
    try:
        words = [advisor.advise_in(position).guess]
        if advisor.strategy.searches:
            words.append(advisor.rank_in(position, top=1).splits[0].word)
    except NoResult:  # no play is sure to finish in time, so the ranking is the only standard
        return []
    return list(filter(None, words))


def _luck(board: Board, clue: Clue) -> Luck | None:
    """How the clue's group compares in size with the others that its guess might have got."""
    shown = board.patterns(board.lexicon.find([clue.guess]))[:, 0]
    if clue.pattern not in shown:
        return None
    left = np.where(shown == all_green(board.game.length), 0, np.bincount(shown)[shown])
    own, chances = left[shown == clue.pattern][0], board.weights / board.weights.sum()
    return Luck(worse=float(chances[left > own].sum()), better=float(chances[left < own].sum()))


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
    answer = advisor.setup.word(given)
    for clue in clues:
        if not clue.fits(answer):
            raise BadInput(
                f"{clue} disagrees with the answer {capitals(answer, advisor.game.dotless)}, which "
                f"gives {clue_for(clue.guess, answer)}. Check the colours and the answer."
            )
    return answer


def _oddities(advisor: Advisor, clues: Clues, answer: str | None, no_fit: bool) -> Iterator[str]:
    """What suggests a slip in the game or its options. `no_fit`: no listed word fits it."""
    mode, dotless = advisor.game.mode, advisor.game.dotless
    if answer is None and no_fit:
        try:
            advisor.position(clues)
        except NoResult as reason:
            yield str(reason)
    if answer and answer in advisor.setup.excluded:
        yield f"the answer {capitals(answer, dotless)} is excluded. Check the exclusion list."
    for number, clue in enumerate(clues):
        if rule := why_illegal(clue.guess, clues[:number], mode, dotless):
            word = capitals(clue.guess, dotless)
            yield f"{mode} mode forbids {word}: {rule}. Check the word and the mode."
