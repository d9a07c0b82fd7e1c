"""Tell a player about a position: the words left, the odds, and where a move comes from."""

from collections.abc import Iterator

from guesstree.cli.output import note, styled, wrapped
from guesstree.errors import counted, listed, percent
from guesstree.play.advisor import Advisor
from guesstree.play.reports import FEW, Advice, known_on
from guesstree.rules.boards import AnyPosition, Boards, answers_of
from guesstree.rules.position import Position

_NO_BREAK = "\xa0"
_PATTERNS_WORTH_A_NOTE = 500_000_000


def words_left(position: AnyPosition, in_full: bool = False) -> str:
    """Say how many words are left and, if they are few or wanted `in_full`, which."""
    if isinstance(position, Boards):
        lines = list(_on_each_board(position, in_full))
    else:
        lines = [_on_one_board(position, 1, in_full)]
    return "\n".join(map(wrapped, lines)).replace(_NO_BREAK, " ")


def warn_of_wait(position: AnyPosition) -> None:
    """Say so beforehand if ranking every guess in this position takes many seconds."""
    words, guesses = len(position.candidates), len(position.game.guesses)
    if words * guesses > _PATTERNS_WORTH_A_NOTE:
        noun = position.game.noun
        note(f"ranking {guesses:,} guesses against {words:,} {noun}s, which takes a while.")


def solution(position: AnyPosition) -> str:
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


def source_of(advice: Advice, advisor: Advisor, position: AnyPosition) -> str:
    if advice.source == "tree":
        return f"from the {advice.strategy} tree"
    if advisor.opening_in(position):
        return "your opening" if len(advisor.setup.opening) > 1 else "your opener"
    if isinstance(position, Boards) and advice.guess in position.known:
        return known_on(position, advice.guess or "")
    if advice.proved:
        return "proved the safest" if advisor.mover.name == "safest" else "proved the best"
    if advisor.mover.proves and advice.strategy == advisor.mover.name:
        return "the best found, not proved"
    return f"ranked live by {advice.strategy}"


def _on_each_board(position: Boards, in_full: bool) -> Iterator[str]:
    """Yield a line for each unsolved board. Boards that have shown the same colours share one."""
    for board, count in position.unsolved:
        numbers = [str(n) for n, own in enumerate(position.boards, 1) if own.clues == board.clues]
        name = f"{'Boards' if count > 1 else 'Board'} {listed(numbers, 'and')}"
        name = "Every board" if count == len(position.boards) else name
        yield f"{name}: {_on_one_board(board, count, in_full)}"


def _on_one_board(position: Position, boards: int, in_full: bool) -> str:
    """Count the likely words with their chances, and the obscure ones apart."""
    game, likely, obscure = position.game, position.likely, position.obscure
    count = f"{counted(len(likely), f'likely {game.noun}' if obscure else game.noun)} left"
    others = f", and {counted(obscure, 'obscure one')}" if obscure else ""
    if len(likely) > FEW and not in_full:
        return f"{count}{others}."
    if len(position.candidates) == 1:
        return f"{count}: {likely[0]}."
    if not game.weights and not obscure:
        return f"{count}: {', '.join(likely)}. Each has a chance of {_chance(1 / len(likely))}."

    chances = position.chances(game.commonest_first(likely), boards)
    pairs = (
        f"{word} {_chance(chance)}".replace(" ", _NO_BREAK) for word, chance in chances.items()
    )
    if obscure:
        others += f" ({_chance(1 - sum(chances.values()))})"
    if obscure and in_full:
        others += ": " + ", ".join(game.commonest_first(set(position.candidates) - set(likely)))
    return f"{count}: {', '.join(pairs)}{others}."


def _chance(share: float) -> str:
    """Write a chance to two digits, since the weights are no finer."""
    return "under 0.1%" if share < 0.001 else percent(share, digits=2)
