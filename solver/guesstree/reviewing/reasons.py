"""The sentence that sets the best guess beside the one that was played."""

from guesstree.engine.score import Score
from guesstree.engine.splits import Split
from guesstree.errors import counted, percent
from guesstree.play.reports import known_on
from guesstree.reviewing.grades import Case, Turn
from guesstree.rules.boards import Boards
from guesstree.rules.position import Position

#: A smaller lead in the chance of being the answer explains nothing.
_WORTH_TELLING = 0.005


def reason_for(
    turn: Turn, position: Position | Boards, own: Split, best: Split, mine: Score, its: Score
) -> str:
    """Compare the guess that was played, which scores `mine`, with the best, which scores `its`."""
    yours, word = map(position.game.alphabet.capitals, (own.word, best.word))
    if turn.case == Case.BEAT_SOLVER:
        return f"{yours} does even better than {word}, the best word that the solver may play."
    if turn.case == Case.ANSWER_UNLISTED and turn.clue.wins:
        return f"The solver's list lacks {yours}, so it would have played {word}."
    if turn.is_best():
        return f"{yours} does as well as the solver's {word}."
    if turn.against_adversary:
        wins = counted(round(its.value), "guess")
        return f"{word} wins in {wins} from here, and {yours} in {round(mine.value)}."
    if isinstance(position, Boards) and best.word in position.known:
        free = " Playing it first is free, and gives clues for the other boards."
        return (
            f"{word} was {known_on(position, best.word)}.{free if position.boards_left > 1 else ''}"
        )
    if position.candidates == (best.word,):
        return f"{word} was the only listed word left."
    if own.groups == position.boards_left and not own.possible:
        return (
            f"{word} was best: {yours} was none of the words left, and could not tell them apart."
        )
    if _risk_explains(turn, position, mine, its):
        chances = percent(1 - its.lost), percent(1 - mine.lost)
        return (
            f"{word} was best: it wins {chances[0]} of games from here, and {yours} {chances[1]}."
        )
    return f"{word} was best: it {_edge(position, own, best)}."


def _risk_explains(turn: Turn, position: Position | Boards, mine: Score, its: Score) -> bool:
    """Whether both chances of winning are known, and the cost is mostly in lost games."""
    if mine.win_chance is None or its.win_chance is None or mine.lost <= its.lost:
        return False
    return mine.guesses - its.guesses < (turn.cost or 0) / 2 or position.turns_left == 1


def _edge(position: Position | Boards, own: Split, best: Split) -> str:
    """Return the plainest figure in which the best guess is ahead."""
    if best.groups > own.groups:
        return f"splits the words into {best.groups} groups, not {own.groups}"
    if best.possible > own.possible:
        return "could be the answer itself" if position.boards_left == 1 else "could solve a board"
    if isinstance(position, Position) and best.possible and own.possible:
        chances = position.chances([best.word, own.word])
        if chances[best.word] - chances[own.word] >= _WORTH_TELLING:
            return "is likelier to be the answer"
    if best.bits > own.bits:
        return "splits the words more evenly"
    return "leaves groups that are easier to finish"
