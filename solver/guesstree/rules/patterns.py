"""A pattern is the colours that a guess shows for an answer.

It is held as a base-3 integer with a digit for each tile, the first tile most significant.
"""

from collections.abc import Sequence
from functools import cache

from guesstree.errors import BadInput, counted, quoted

GREY, YELLOW, GREEN = range(3)

#: Every way to write a tile. High-contrast games show orange for green and blue for yellow, and
#: those with equations purple for yellow.
TILES = {
    **dict.fromkeys("b0.-_x⬛⬜", GREY),
    **dict.fromkeys("yp1🟨🟦🟪", YELLOW),
    **dict.fromkeys("g2🟩🟧", GREEN),
}


def score(guess: Sequence[str], answer: Sequence[str]) -> int:
    """Return the pattern: greens first, then yellows from the left while unclaimed letters last."""
    if guess == answer:
        return all_green(len(guess))
    unclaimed = [right for played, right in zip(guess, answer, strict=True) if played != right]
    pattern = 0
    for place, played in enumerate(guess):
        pattern *= 3
        if played == answer[place]:
            pattern += GREEN
        elif played in unclaimed:
            unclaimed.remove(played)
            pattern += YELLOW
    return pattern


def all_green(length: int) -> int:
    return int(3**length - 1)


def pattern_bytes(length: int) -> int:
    return 1 if 3**length <= 256 else 2


def colours(pattern: int, length: int) -> list[int]:
    """Return the pattern's colours from left to right."""
    return [pattern // 3**place % 3 for place in reversed(range(length))]


@cache
def spell_pattern(pattern: int, length: int) -> str:
    """Return the pattern in letters, such as `bygbb`."""
    return "".join("byg"[colour] for colour in colours(pattern, length))


def is_pattern(text: str) -> bool:
    """Whether the text is nothing but colours."""
    return bool(tiles := _tiles_in(text)) and all(tile in TILES for tile in tiles)


def parse_pattern(text: str, length: int) -> int:
    """Read a pattern as someone typed or pasted it."""
    tiles = _tiles_in(text)
    for tile in tiles:
        if tile not in TILES:
            raise BadInput(
                f"{quoted(tile)} in {quoted(text)} is not a colour. "
                "Use g for green, y for yellow and b for grey."
            )
    if len(tiles) != length:
        raise BadInput(
            f"{quoted(text)} has {counted(len(tiles), 'colour')} for {length} letters. "
            "Give one colour for each letter."
        )
    return sum(TILES[tile] * 3**place for place, tile in enumerate(reversed(tiles)))


def _tiles_in(text: str) -> list[str]:
    return [tile for tile in text.lower() if not tile.isspace() and tile not in "\ufe0e\ufe0f"]
