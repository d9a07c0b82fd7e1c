"""See the rows of a board that the game has scored, before any list is asked."""

from collections.abc import Iterable
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np

from guesstree.errors import BadInput
from guesstree.reading.pictures.colours import is_high_contrast, name_of, same_colour, scheme_of
from guesstree.reading.pictures.grid import Grid, find_board, no_board
from guesstree.reading.pictures.letters import Letter, letters_of, unseen
from guesstree.reading.pictures.regions import Floats, Pixels
from guesstree.reading.pictures.shapes import shapes
from guesstree.reading.pictures.tiles import Tile, cut, tiles_of

#: A board with fewer rows may have more under a pop-up.
_USUAL_ROWS = 6
#: Fewer rows of tiles than this are a board only if some are scored.
_LEAST_UNPLAYED_ROWS = 4

Tiles = list[list[Tile]]


class Row(NamedTuple):
    letters: list[Letter]
    #: The colours, as `bygbb`.
    colours: str
    #: Why the row cannot be trusted whatever its word is, if it cannot.
    doubt: str | None = None

    @property
    def wins(self) -> bool:
        return set(self.colours) == {"g"}


class Board(NamedTuple):
    length: int
    rows: list[Row]

    @property
    def sample_word(self) -> str:
        """A word, a number or an equation that is like the board's, from which to pick a game."""
        letters = [letter for row in self.rows for letter in row.letters]
        is_sign = np.array([not character.isalpha() for character in shapes().characters])
        if sum(one.costs[is_sign].min() - one.costs[~is_sign].min() for one in letters) >= 0:
            return "a" * self.length
        is_equation = any(letter.likest == "=" for letter in letters)
        return ("1+1=" if is_equation else "").ljust(self.length, "1")


def see_board(pixels: Pixels) -> Board:
    """Return the scored rows of the picture's one board, or raise BadInput."""
    grid = find_board(pixels)
    (height, length), ground = grid.shape, _ground(pixels, grid)
    tiles = _with_colours_as_fills(tiles_of(pixels, grid))
    count, is_last_typed = _count_scored(tiles, ground)
    # Large print can pass for a row of grey tiles.
    if height == 1 and all(name_of(tile.fill) == "grey" for tile in tiles[0]):
        raise no_board()
    if not count:
        _check_unplayed(tiles)
    rows = _rows_of(tiles[:count]) if count else []
    if is_last_typed:
        rows[-1] = rows[-1]._replace(doubt="it may be only typed, and not yet played")
    if height < _USUAL_ROWS:
        covered = Row([unseen()] * length, "b" * length, "something covers it")
        if count == height and not rows[-1].wins and _is_covered(pixels, grid, count - 0.2, ground):
            rows.append(covered)
        if _is_covered(pixels, grid, -0.8, ground):
            rows.insert(0, covered)
    return Board(length, rows)


def _with_colours_as_fills(tiles: Tiles) -> Tiles:
    """Return the tiles as if filled with their colours, where a game has those elsewhere."""
    lettered = [tile for tile in chain(*tiles) if tile.is_lettered]
    if any(name_of(tile.fill) != "grey" for tile in lettered):
        return tiles
    for part in "outline", "ink_colour":
        # Compression tints thin lines, so a colour must still show at half its strength.
        names = {name_of(getattr(tile, part) / 2) for tile in lettered}
        if len(names) > 1 and names & {"green", "yellow"}:
            return _evened([[t._replace(fill=getattr(t, part)) for t in row] for row in tiles])
    return tiles


def _evened(tiles: Tiles) -> Tiles:
    """Return the tiles with one shade for each strong colour, since thin lines show it unevenly."""

    def evened(tile: Tile) -> Tile:
        name = name_of(tile.fill / 2)
        shades = [] if name == "grey" else _usual_fill(chain(*tiles), name)
        return tile._replace(fill=shades[0]) if shades else tile

    return [list(map(evened, row)) for row in tiles]


def _count_scored(tiles: Tiles, ground: Floats) -> tuple[int, bool]:
    """Return how many rows are scored, and whether the last of them may be only typed.

    Only the last full row can be typed. If it has no colour, it is told by the other tiles.
    """
    blank = chain(*(row for row in tiles if not any(tile.is_lettered for tile in row)))
    unscored = [ground, *_usual_fill(blank)]

    def is_coloured(tile: Tile) -> bool:
        return tile.may_be_lettered and name_of(tile.fill) != "grey" and not _has(tile, unscored)

    def is_full(row: list[Tile]) -> bool:
        return all(t.may_be_lettered for t in row) and any(t.is_lettered for t in row)

    count = max((n for n, row in enumerate(tiles, 1) if any(map(is_coloured, row))), default=0)
    if not (plain := list(takewhile(is_full, tiles[count:]))):
        return count, False
    count += len(plain)
    last, grey = plain[-1], _usual_fill(chain(*tiles[: count - 1]), "grey")
    looks_unscored = 2 * sum(_has(tile, unscored) for tile in last) > len(last)
    looks_grey = 2 * sum(_has(tile, grey) for tile in last) > len(last)
    if looks_grey or not (grey or looks_unscored):
        return count, looks_unscored
    return count - 1, False


def _rows_of(tiles: Tiles) -> list[Row]:
    """Return the letters and the colours of these scored rows."""
    shown = list(chain(*tiles))
    letters = iter(letters_of(shown))
    names = {name_of(tile.fill) for tile in shown if tile.is_lettered}
    scheme = scheme_of(names)
    fills = {name: _usual_fill((t for t in shown if t.is_clear), name) for name in scheme}
    # Without blue or green beside it, orange is known only as Wordle's own or from a win.
    if names - {"grey"} == {"orange"}:
        wins = all(name_of(tile.fill) == "orange" for tile in tiles[-1])
        fills["orange"] = [fill for fill in fills["orange"] if wins or is_high_contrast(fill)]

    rows = []
    for row in tiles:
        colours, doubt = "", None
        for number, tile in enumerate(row, 1):
            name = name_of(tile.fill)
            colours += "byg"[scheme.index(name) if name in scheme else 0]
            if not _has(tile, fills.get(name, [])):
                doubt = doubt or f"the colour of tile {number} is unclear"
        rows.append(Row([next(letters) for _ in row], colours, doubt))
    return rows


def _has(tile: Tile, fills: list[Floats]) -> bool:
    return any(same_colour(tile.fill, fill) for fill in fills)


def _usual_fill(tiles: Iterable[Tile], name: str | None = None) -> list[Floats]:
    """Return the fill of most of the tiles, or of those with a colour of this name, if any."""
    fills = [tile.fill for tile in tiles if name in (None, name_of(tile.fill))]
    return [np.median(fills, axis=0)] if fills else []


def _check_unplayed(tiles: Tiles) -> None:
    """Raise BadInput unless these tiles, of which none is scored, are a board all the same."""
    if (
        len({name_of(tile.fill) for tile in chain(*tiles)} & {"grey", "green", "yellow", "orange"})
        > 1
    ):
        raise BadInput(
            "the picture's tiles have colours but no letters. "
            "Use a screenshot of the game itself, and not of its share text."
        )
    if len(tiles) < _LEAST_UNPLAYED_ROWS:
        raise no_board()


def _ground(pixels: Pixels, grid: Grid) -> Floats:
    """Return the colour that shows between the tiles, where four corners meet."""
    corners = [grid.centre(row + 0.5, column + 0.5) for row, column in np.ndindex(grid.shape)]
    rows, columns = np.clip(corners, 0, np.array(pixels.shape[:2]) - 1).astype(int).T
    return np.median(pixels[rows, columns], axis=0).astype(np.float32)


def _is_covered(pixels: Pixels, grid: Grid, row: float, ground: Floats) -> bool:
    """Whether most of the board's width at this height shows something else than the ground."""
    size = grid.pitch * np.array([0.2, grid.shape[1] - 0.5], np.float32)
    strip, is_inside = cut(pixels, grid.centre(row, (grid.shape[1] - 1) / 2), size)
    return bool((~same_colour(strip, ground) & is_inside).mean() > 0.5)
