"""Tell a player about a position: the words left, the odds, and where a move comes from."""

from collections.abc import Iterator
from typing import Any

from guesstree.cli.output import styled, wrapped
from guesstree.errors import counted, listed, percent
from guesstree.play.advisor import Advisor
from guesstree.play.reports import FEW, Advice
from guesstree.rules.boards import Boards, answers_of
from guesstree.rules.position import Position

_NO_BREAK = "\xa0"


def words_left(position: Position | Boards, in_full: bool = False) -> str:
    """Say how many words are left and, if they are few or wanted `in_full`, which."""
    if isinstance(position, Boards):
        return "\n".join(map(wrapped, _on_each_board(position, in_full)))
    game, words = position.game, position.candidates
    count = f"{counted(len(words), 'word')} left"
    obscure = list(filter(game.is_obscure, words))
    obscure = obscure if len(obscure) < len(words) else []
    if len(words) - len(obscure) > FEW and not in_full:
        return wrapped(f"{count}, {len(obscure):,} of them obscure." if obscure else f"{count}.")
    if len(words) == 1 or not game.weights:
        each = f" Each has a chance of {_chance(1 / len(words))}." if len(words) > 1 else ""
        return wrapped(f"{count}: {', '.join(words)}.{each}")

    common, weight = set(words).difference(obscure), position.weight
    chances = (f"{w} {_chance(game.weight[w] / weight)}" for w in game.commonest_first(common))
    text = f"{count}: {', '.join(pair.replace(' ', _NO_BREAK) for pair in chances)}"
    if obscure:
        share = sum(map(game.weight.__getitem__, obscure)) / weight
        text += f", and {counted(len(obscure), 'obscure one')} ({_chance(share)})"
        text += f": {', '.join(game.commonest_first(obscure))}" if in_full else ""
    return wrapped(f"{text}.").replace(_NO_BREAK, " ")


def solution(position: Position | Boards) -> str:
    """Announce the answers of a game that is solved."""
    words = answers_of(position.clues)
    answers = listed(map(position.game.alphabet.capitals, words), "and")
    return wrapped(f"Solved: the answer{' is' if len(words) == 1 else 's are'} {answers}.")


def odds(advice: Advice) -> list[str]:
    """Return lines for the chance of winning if it is below certain, and any trap."""
    lines = []
    if advice.win_chance is not None and 0 < advice.win_chance < 1:
        lines.append(f"The chance of winning is {percent(advice.win_chance)}.")
    elif advice.win_estimate is not None and advice.win_estimate < 1:
        rough = "over 99%" if advice.win_estimate > 0.99 else f"about {advice.win_estimate:.0%}"
        lines.append(f"The chance of winning is {rough}.")
    if advice.warning:
        lines.append(styled(wrapped(advice.warning), fg="yellow"))
    return lines


def source_of(advice: Advice, advisor: Advisor[Any], position: Position | Boards) -> str:
    if advice.source == "tree":
        return f"from the {advice.strategy} tree"
    if advisor.opening_in(position):
        return "your opening" if len(advisor.setup.opening) > 1 else "your opener"
    if isinstance(position, Boards) and advice.guess in position.known:
        return "sure to solve a board"
    if advice.proved:
        return "proved the best"
    if advisor.mover.proves and advice.strategy == advisor.mover.name:
        return "the best found, not proved"
    return f"ranked live by {advice.strategy}"


def _on_each_board(position: Boards, in_full: bool) -> Iterator[str]:
    """Yield a line for each unsolved board. Boards that have shown the same colours share one."""
    for board, count in position.unsolved:
        numbers = [str(n) for n, own in enumerate(position.boards, 1) if own.clues == board.clues]
        name = f"{'Boards' if count > 1 else 'Board'} {listed(numbers, 'and')}"
        words = board.game.commonest_first(board.candidates)
        which = f": {', '.join(words)}" if in_full or len(words) <= FEW else ""
        left = f"{counted(len(words), 'word')} left{which}"
        yield f"{'Every board' if count == len(position.boards) else name}: {left}."


def _chance(share: float) -> str:
    """Write a chance to two digits, since the weights are no finer."""
    return "under 0.1%" if share < 0.001 else percent(share, digits=2)
