"""Write the sentence that sets the best guess beside the one that was played."""

import math

from guesstree.engine.score import Score
from guesstree.engine.splits import Split
from guesstree.errors import counted, percent
from guesstree.play.reports import known_on
from guesstree.reviewing.turns import AdversaryTurn, Case, Turn
from guesstree.rules.boards import AnyPosition, Boards
from guesstree.rules.position import Position

#: A smaller lead in the chance of being the answer explains nothing.
_WORTH_TELLING = 0.005


def reason_for(
    turn: Turn, position: AnyPosition, own: Split, best: Split, mine: Score, its: Score
) -> str:
    """Compare the guess that was played, which scores `mine`, with the best, which scores `its`."""
    yours, word = map(position.game.alphabet.capitals, (own.word, best.word))
    noun = position.game.noun
    if turn.case == Case.BEAT_SOLVER:
        return f"{yours} does even better than {word}, the best {noun} that the solver may play."
    if turn.case == Case.ANSWER_UNLISTED and turn.clue.wins:
        return f"The solver's list lacks {yours}, so it would have played {word}."
    if turn.is_best():
        return f"{yours} does as well as the solver's {word}."
    if isinstance(turn, AdversaryTurn):
        wins = counted(round(its.value), "guess")
        return f"{word} wins in {wins} from here, and {yours} in {round(mine.value)}."
    if isinstance(position, Boards) and best.word in position.known:
        free = " Playing it first is free, and gives clues for the other boards."
        return (
            f"{word} was {known_on(position, best.word)}.{free if position.boards_left > 1 else ''}"
        )
    if position.candidates == (best.word,):
        return f"{word} was the only listed {noun} left."
    if isinstance(position, Position) and position.likely == (best.word,):
        return f"{word} was the only likely {noun} left."
    if own.groups == position.boards_left and not own.possible:
        return (
            f"{word} was best: {yours} was none of the {noun}s left, and could not tell them apart."
        )
    if chances := _telling_chances(turn, position, mine, its):
        return (
            f"{word} was best: it wins {chances[0]} of games from here, and {yours} {chances[1]}."
        )
    return f"{word} was best: it {_edge(position, own, best)}."


def _telling_chances(
    turn: Turn, position: AnyPosition, mine: Score, its: Score
) -> tuple[str, str] | None:
    """Return both chances of winning, if they are known and the cost is mostly in lost games."""
    if mine.win_chance is None or its.win_chance is None or mine.win_chance >= its.win_chance:
        return None
    longer = mine.guesses - its.guesses if mine.guesses and its.guesses else math.inf
    is_risk = longer < (turn.cost or 0) / 2 or position.turns_left == 1
    return (percent(its.win_chance), percent(mine.win_chance)) if is_risk else None


def _edge(position: AnyPosition, own: Split, best: Split) -> str:
    """Return the plainest figure in which the best guess is ahead, among the likely words."""
    words = f"{'likely ' if position.obscure else ''}{position.game.noun}s"
    unsolved = [board for board in position.boards if not board.solved]
    board, *others = unsolved
    if not others:
        likely = board._replace(candidates=board.likely)
        its, mine = (len(likely.split(split.word)) for split in (best, own))
        if its > mine:
            return f"splits the {words} into {its} groups, not {mine}"
    if best.possible > own.possible:
        return "could solve a board" if others else "could be the answer itself"
    if not others and best.possible and own.possible:
        chances = board.chances([best.word, own.word])
        if chances[best.word] - chances[own.word] >= _WORTH_TELLING:
            return "is likelier to be the answer"
    left = [round(split.likely_left / len(unsolved), 1) for split in (best, own)]
    if left[0] < left[1]:
        where = "on a board" if others else "on average"
        return f"leaves {left[0]:,.1f} {words} {where}, not {left[1]:,.1f}"
    return "leaves groups that are easier to finish"
