"""Grading a game: each guess on what could be known then, with luck kept apart from skill."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from guesstree.advice.advisor import Advisor
from guesstree.advice.costs import estimated_skill, outlooks
from guesstree.advice.grades import Grade, Luck, Review, Turn
from guesstree.advice.reasons import reason
from guesstree.errors import BadInput, NoResult, Note
from guesstree.planning.planner import Planner, planner_in
from guesstree.planning.strategies import PERFECT, SEARCH
from guesstree.rules.clues import Clue, Clues, clue_for
from guesstree.rules.position import Position
from guesstree.search.limits import NoTree

#: A guess within this many bits of the top of the ranking, bonus included, is as good as any.
_NEAR = 0.02
_MANY = 300  # candidates from which a full search can keep a player waiting


def review(
    advisor: Advisor,
    clues: str | Iterable[str | Clue],
    exact: bool = False,
    *,
    answer: str | None = None,
    note: Note = lambda _: None,
    graded: Callable[[Turn], object] = lambda _: None,
) -> Review:
    """Grade a won, lost or unfinished game against the solver's own moves.

    `answer` is for a game that does not end on it. With `exact` each turn gets its cost, however
    long that takes. `note` hears of oddities and of long searches, and `graded` of each turn, as
    soon as they are known.
    """
    played = advisor.game.clues(clues)
    if not played:
        raise BadInput("there is no guess to review. Give one or more.")
    answer, solver = _answer_of(advisor, played, answer), advisor.solver
    positions = [solver.position()]
    with suppress(NoResult):  # the positions end where no listed word fits
        for clue in played:
            positions.append(solver.after(positions[-1], clue))
    notes = tuple(_oddities(advisor, played, answer, no_fit=len(positions) <= len(played)))
    for message in notes:
        note(message)

    turns = []
    for number, clue in enumerate(played):
        before, after, *_ = (*positions[number : number + 2], None, None)
        turn = Turn(clue, Grade.BEST if clue.wins else Grade.RANKED, remaining_after=int(clue.wins))
        if before:
            turn = grade(solver, before, clue, note if exact else None)
            if _was_wasted(before, played, answer):
                turn = replace(turn, grade=Grade.WASTED)
        if before and after:
            wider = None if after.game is before.game else solver.widened_to(after)
            turn = replace(turn, remaining_after=len(after.candidates), widened_to=wider)
        opening = advisor.game.rest_of(advisor.setup.opening, played[:number])
        turns.append(replace(turn, own_opener=opening[:1] == (clue.guess,)))
        graded(turns[-1])
    return Review(advisor.game, tuple(turns), answer, notes, _solver_game(solver, answer))


def grade(solver: Advisor, position: Position, clue: Clue, patient: Note | None = None) -> Turn:
    """A turn as it looks from its own position, with no regard to how the game went on.

    For someone `patient` its cost is worked out in full, and they are told if that may take long.
    """
    found = solver.lookup.move(position)
    words = [clue.guess, found.guess] if found else [clue.guess]
    planner = cache(lambda strategy: solver.planner(position, strategy, words))
    ranker = planner(solver.mover.unsearched if found else solver.mover)
    own, pick, top = ranker.appraise([clue.guess, found.guess if found else ranker.pick()])

    compared = partial(outlooks, position, clue.guess, pick.split.word, solver.lookup)
    exact = None
    if patient:
        with suppress(NoTree):
            exact = compared(cache(partial(_perfect, position, words, patient)))
    known = exact or compared(partial(planner, SEARCH))
    if known and solver.mover.proves:
        best = known.is_best or own.split == pick.split
    else:
        best = own.behind <= _NEAR or own.keys in (pick.keys, top.keys)
    skill = known.skill if known else estimated_skill(position, own.split, [pick.split, top.split])
    turn = Turn(
        clue,
        Grade.BEST if best or clue.wins else Grade.RANKED,
        best=pick.split.word,
        better_than=own.better_than,
        remaining_before=len(position.candidates),
        chances=_luck(position, clue),
        cost=exact.cost if exact and not exact.own.risk else None,
        skill=99 if best and (solver.mover.proves or not known) else skill,
        estimated=known.own.estimated if known else not best,
    )
    if clue.wins and not own.split.possible:  # the player knew a word that the list lacks
        return replace(turn, skill=99)
    if own.split != pick.split:
        turn = replace(turn, reason=reason(position, own.split, pick.split, known))
    if turn.grade == Grade.BEST or pick.keys >= own.keys or pick.split.bits <= own.split.bits:
        return turn
    why = f"Why {solver.game.alphabet.capitals(pick.split.word)} ranked higher"
    return replace(turn, splits=(own.split, pick.split), why_text=why)


def _perfect(position: Position, words: list[str], note: Note) -> Planner:
    if len(position.candidates) >= _MANY:
        note(
            f"searching {len(position.candidates):,} words for the cost of "
            f"{position.game.alphabet.capitals(words[0])}, which may take minutes."
        )
    return planner_in(position, PERFECT, words)


def _luck(position: Position, clue: Clue) -> Luck | None:
    """How the clue's group compares in size with the others that its guess might have got."""
    groups = position.split(clue.guess)
    if clue not in groups:
        return None
    left = {each: 0 if each.wins else len(group.candidates) for each, group in groups.items()}
    worse = sum(group.weight for each, group in groups.items() if left[each] > left[clue])
    better = sum(group.weight for each, group in groups.items() if left[each] < left[clue])
    return Luck(worse / position.weight, better / position.weight)


def _was_wasted(position: Position, game: Clues, answer: str | None) -> bool:
    """Whether its guess could not win, and told no more than any word left would have.

    That is no waste if the answer was not among those words.
    """
    guess, candidates = game[len(position.clues)].guess, position.candidates
    if guess in candidates or (len(candidates) > 2 and len(position.split(guess)) > 1):
        return False
    return answer in candidates if answer else any(all(c.fits(w) for c in game) for w in candidates)


def _solver_game(solver: Advisor, answer: str | None) -> list[str] | None:
    with suppress(NoResult):
        return solver.solve(answer).guesses if answer else None
    return None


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
    elif answer and answer not in game.weight:
        wider = " --answers likely has it." if advisor.setup.is_likely(answer) else ""
        yield f"the grades assume a list of answers that lacks {shown(answer)}.{wider}"
    for number, clue in enumerate(clues):
        if clue.guess != answer and not advisor.setup.lists(clue.guess):
            yield f"{shown(clue.guess)} is not a word in any of the lists. Check its spelling."
        if rule := game.why_illegal(clue.guess, clues[:number]):
            word = shown(clue.guess)
            yield f"{game.mode} mode forbids {word}: {rule}. Check the word and the mode."
