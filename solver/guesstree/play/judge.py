"""Judging one guess on one board, beside the solver's move."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from guesstree.engine.engine import Engine
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.order import appraise
from guesstree.engine.pool import Pool
from guesstree.engine.score import NoTree
from guesstree.engine.splits import Split
from guesstree.engine.strategies import SEARCH
from guesstree.engine.study import Study
from guesstree.errors import Note, counted, percent
from guesstree.play.advisors import PATIENT, AdversaryAdvisor, OneBoardAdvisor
from guesstree.play.costs import Scores, estimated_skill, is_better, risks_differ, scores_of
from guesstree.play.grades import Grade, Luck, Turn
from guesstree.rules.clues import Clue
from guesstree.rules.position import Position

#: A guess within this many bits of the top of the ranking, bonus included, is as good as any.
_NEAR = 0.02
#: From so many candidates on, a full search can keep a player waiting.
_MANY = 300


def judge(
    advisor: OneBoardAdvisor, position: Position, clue: Clue, perfect: Engine | None, note: Note
) -> Turn:
    """Grade a guess. Given an engine for perfect play, work out its exact cost too."""
    found = advisor.lookup.analyse(position)
    words = [clue.guess, found.guess] if found else [clue.guess]
    study = cache(lambda strategy: Engine(strategy).study(position, words=words))
    solvers = found.guess if found else study(advisor.mover).guess()
    ranking = advisor.mover.by_split if found else advisor.mover
    own, pick, top = appraise(Pool.of(position), ranking, [clue.guess, solvers])

    compared = partial(scores_of, position, clue.guess, solvers, advisor.lookup)
    exact = None
    if perfect:
        with suppress(NoTree):
            exact = compared(cache(partial(_in_full, perfect, position, words, note)))
    known = exact or compared(partial(study, SEARCH))
    if known and advisor.mover.proves:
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
        cost=exact.cost if exact and not exact.own.lost else None,
        skill=99 if best and (advisor.mover.proves or not known) else skill,
        estimated=known.own.estimated if known else not best,
    )
    if clue.wins and not own.split.possible:  # the player knew a word that the list lacks
        return replace(turn, skill=99)
    if own.split != pick.split:
        turn = replace(turn, reason=_reason(position, own.split, pick.split, known))
    if turn.grade == Grade.BEST or pick.keys >= own.keys or pick.split.bits <= own.split.bits:
        return turn
    why = f"Why {advisor.game.alphabet.capitals(pick.split.word)} ranked higher"
    return replace(turn, splits=(own.split, pick.split), why_text=why)


def judge_against_adversary(
    advisor: AdversaryAdvisor, position: Position, clue: Clue, exact: bool
) -> Turn:
    """Grade a guess by how much longer the shortest win is after it."""
    limit = PATIENT if exact else NO_LIMIT
    best = advisor.shortest_win(position, limit)
    rest = None if clue.wins else advisor.shortest_win(position.after(clue), limit)
    least, taken = 1 + len(best.then), 2 + len(rest.then) if rest else 1
    cost, shown = max(0, taken - least), advisor.game.alphabet.capitals
    reason = (
        f"{shown(best.guess)} wins in {counted(least, 'guess')} from here, "
        f"and {shown(clue.guess)} in {taken}."
    )
    return Turn(
        clue,
        Grade.WASTED if cost else Grade.BEST,
        best=best.guess,
        remaining_before=len(position.candidates),
        chances=Luck(),
        cost=float(cost) if exact else None,
        skill=0 if cost else 99,
        estimated=not (best.proved and (rest or best).proved),
        reason=reason if best.guess != clue.guess else None,
    )


def _in_full(perfect: Engine, position: Position, words: list[str], note: Note) -> Study:
    if len(position.candidates) >= _MANY:
        note(
            f"searching {len(position.candidates):,} words for the cost of "
            f"{position.game.alphabet.capitals(words[0])}, which may take minutes."
        )
    return perfect.study(position, words=words)


def _luck(position: Position, clue: Clue) -> Luck | None:
    """Compare the size of the clue's group with the others that its guess might have got."""
    groups = position.split(clue.guess)
    if clue not in groups:
        return None
    left = {each: 0 if each.wins else len(group.candidates) for each, group in groups.items()}
    worse = sum(group.weight for each, group in groups.items() if left[each] > left[clue])
    better = sum(group.weight for each, group in groups.items() if left[each] < left[clue])
    return Luck(worse / position.weight, better / position.weight)


def _reason(position: Position, own: Split, pick: Split, scores: Scores | None) -> str:
    """Return the one sentence that sets the solver's move beside the player's."""
    yours, its = map(position.game.alphabet.capitals, (own.word, pick.word))
    if position.candidates == (pick.word,):
        return f"{its} was the only listed word left."
    if own.groups == 1 and not own.possible:
        return f"{yours} was none of the words left and could not tell them apart, unlike {its}."
    if len(position.candidates) == 2 and pick.possible > own.possible:
        return f"{its} tells the last two words apart as well as {yours}, and might have won."
    edge = _edge(position, own, pick)
    if scores is None:
        if edge and pick.bits <= own.bits and pick.possible > own.possible:
            return f"{its} splits the words no better, but gets a bonus since it could win."
        return f"{its} {edge}." if edge else f"{yours} splits the words as well as {its}."
    mine, theirs, _ = scores
    if not is_better(theirs, mine):
        verdict = "even better than" if is_better(mine, theirs) else "as well as"
        return f"{yours} does {verdict} {its}."
    about = "about " if mine.estimated else ""
    if risks_differ(theirs, mine):
        wins, against = (
            f"about {1 - o.lost:.0%}" if about else percent(1 - o.lost) for o in (theirs, mine)
        )
        return f"{its} wins {wins} of the games from here, and {yours} {against}."
    digits = 2 if mine.guesses - theirs.guesses >= 0.02 else 3
    means = (
        f"{about}{theirs.guesses:.{digits}f} guesses on average, against {mine.guesses:.{digits}f}"
    )
    return f"{its} finishes in {means}: it {edge or 'leaves groups that are easier to finish'}."


def _edge(position: Position, own: Split, pick: Split) -> str | None:
    """Return the plainest figure in which the solver's move is ahead."""
    weight = position.game.weight
    if pick.groups > own.groups:
        return f"splits the words into {pick.groups} groups, not {own.groups}"
    if pick.possible > own.possible:
        return "could be the answer itself"
    if pick.possible and weight[pick.word] > weight[own.word]:
        return "is likelier to be the answer"
    if pick.largest < own.largest:
        return f"leaves at most {pick.largest:,} of the words, not {own.largest:,}"
    return "splits the words more evenly" if pick.bits > own.bits else None
