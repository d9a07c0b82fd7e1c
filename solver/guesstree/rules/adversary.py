"""The adversary hides no word. It gives the colours that keep the most candidates."""

from guesstree.rules.clues import Clue
from guesstree.rules.patterns import GREEN, YELLOW, colours
from guesstree.rules.position import Position


def preference(pattern: int, kept: int, length: int) -> tuple[int, ...]:
    """It takes the least: the most kept, the fewest greens, the fewest yellows, then the lowest."""
    shown = colours(pattern, length)
    return -kept, shown.count(GREEN), shown.count(YELLOW), pattern


def adversarys_clue(position: Position, guess: str) -> Clue:
    kept = {clue: len(group.candidates) for clue, group in position.split(guess).items()}
    return min(kept, key=lambda clue: preference(clue.pattern, kept[clue], position.game.length))
