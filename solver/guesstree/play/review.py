"""Grading a game: each guess on what could be known then, with luck kept apart from skill."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from guesstree.engine.engine import Engine
from guesstree.engine.strategies import PERFECT
from guesstree.errors import BadInput, NoResult, Note
from guesstree.play.advisor import Advisor, Typed
from guesstree.play.advisors import AdversaryAdvisor, OneBoardAdvisor
from guesstree.play.grades import Grade, Review, Turn
from guesstree.play.judge import judge, judge_against_adversary
from guesstree.play.judge_boards import judge_row
from guesstree.rules.boards import Shown, answers_of, clues_on
from guesstree.rules.clues import Clues
from guesstree.rules.equations import answer_of_win
from guesstree.rules.position import Position


def review(
    advisor: Advisor[Any],
    clues: Typed,
    exact: bool = False,
    *,
    answer: str | None = None,
    note: Note = lambda _: None,
    graded: Callable[[Turn], object] = lambda _: None,
) -> Review:
    """Grade a won, lost or unfinished game against the solver's own moves.

    `answer` is for a game that does not end on it, with a word for each board. With `exact` each
    turn gets its cost, however long that takes. `note` hears of oddities and of long searches, and
    `graded` of each turn, as soon as they are known.
    """
    played = advisor.clues(clues)
    if not played:
        raise BadInput("there is no guess to review. Give one or more.")
    answer, solver = _answer_of(advisor, played, answer), advisor.without_opening
    positions = [solver.position()]
    with suppress(NoResult):  # the positions end where no listed word fits
        for clue in played:
            positions.append(solver.after(positions[-1], clue))
    notes = tuple(_oddities(advisor, played, answer, no_fit=len(positions) <= len(played)))
    for message in notes:
        note(message)

    turns, grade = [], judge_for(solver, exact, note)
    for number, clue in enumerate(played):
        before, after, *_ = (*positions[number : number + 2], None, None)
        turn = Turn(clue, Grade.BEST if clue.wins else Grade.RANKED, remaining_after=int(clue.wins))
        if before:
            turn = grade(before, clue)
            if isinstance(before, Position) and _was_wasted(before, played, answer):
                turn = replace(turn, grade=Grade.WASTED)
        if before and after:
            wider = solver.widened_to(after)
            wider = None if wider == solver.widened_to(before) else wider
            turn = replace(turn, remaining_after=len(after.candidates), widened_to=wider)
        opening = advisor.game.rest_of(advisor.setup.opening, played[:number])
        turns.append(replace(turn, own_opener=opening[:1] == (clue.guess,)))
        graded(turns[-1])
    return Review(advisor.game, tuple(turns), answer, notes, _solver_game(solver, answer))


def judge_for(
    advisor: Advisor[Any], exact: bool = False, note: Note = lambda _: None
) -> Callable[[Any, Any], Turn]:
    """Return what grades a turn from its own position, with no regard to how the game went on."""
    if isinstance(advisor, AdversaryAdvisor):
        return partial(judge_against_adversary, advisor, exact=exact)
    if not isinstance(advisor, OneBoardAdvisor):
        return partial(judge_row, advisor.mover)
    perfect = Engine(PERFECT, keep=True) if exact else None
    return partial(judge, advisor, perfect=perfect, note=note)


def _was_wasted(position: Position, game: Clues, answer: str | None) -> bool:
    """Whether its guess could not win, and told no more than any word left would have.

    That is no waste if the answer was not among those words.
    """
    guess, candidates = game[len(position.clues)].guess, position.candidates
    if guess in candidates or (len(candidates) > 2 and len(position.split(guess)) > 1):
        return False
    return answer in candidates if answer else any(all(c.fits(w) for c in game) for w in candidates)


def _solver_game(solver: Advisor[Any], answer: str | None) -> list[str] | None:
    with suppress(NoResult):
        return solver.solve(answer).guesses if answer else None
    return None


def _answer_of(advisor: Advisor[Any], clues: Sequence[Shown], given: str | None) -> str | None:
    """The answer, if that of every board is known. Raises if a clue disagrees with it."""
    game = advisor.game
    if game.boards == 1:
        hidden = None if given is None else game.hidden_words(given)[0]
        if won := answer_of_win(clues_on(0, clues), hidden):
            return won
    if given is None:
        if not clues[-1].wins:
            return None
        advisor.position(clues)
        return ",".join(answers_of(clues))
    answers = game.hidden_words(given)
    for board, answer in enumerate(answers):
        for clue in clues_on(board, clues):
            if not clue.fits(answer):
                raise BadInput(
                    f"{clue} disagrees with the answer {game.alphabet.capitals(answer)}, which "
                    f"gives {game.clue_for(clue.guess, answer)}. Check the colours and the answer."
                )
    return ",".join(answers)


def _oddities(
    advisor: Advisor[Any], clues: Sequence[Any], answer: str | None, no_fit: bool
) -> Iterator[str]:
    """What suggests a slip in the game or its options. `no_fit`: no listed word fits it."""
    game, shown = advisor.game, advisor.game.alphabet.capitals
    answers = answer.split(",") if answer else []
    if answer is None and no_fit:
        try:
            advisor.position(clues)
        except NoResult as reason:
            yield reason.cause
    for word in answers:
        if word in advisor.setup.excluded:
            yield f"the answer {shown(word)} is excluded. Check the exclusion list."
        elif word not in game.weight:
            wider = " The list `likely` has it." if advisor.setup.is_likely(word) else ""
            yield f"the grades assume a list of answers that lacks {shown(word)}.{wider}"
    for number, clue in enumerate(clues):
        if clue.guess not in answers and not advisor.setup.lists(clue.guess):
            yield f"{shown(clue.guess)} is not a word in any of the lists. Check its spelling."
        if rule := game.why_illegal(clue.guess, clues[:number]):
            word = shown(clue.guess)
            yield f"{game.mode} mode forbids {word}: {rule}. Check the word and the mode."
