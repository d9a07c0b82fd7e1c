"""Tell what the ink on a board's tiles looks like."""

from typing import NamedTuple

import numpy as np

from guesstree.errors import BadInput
from guesstree.reading.pictures.regions import Floats
from guesstree.reading.pictures.shapes import distances, distances_in_part, is_latin, shapes
from guesstree.reading.pictures.tiles import Tile

#: In fonts that the shapes did not come from, 99% of letters are nearer to their own than this.
#: Ink that is further from every shape counts for less, and at twice the distance for nothing.
_FAR = 0.06
#: The odds against a character grow as a power of its distance plus a little, as on such fonts.
_POWER, _LITTLE = 22, 0.03
#: A letter that shows less than this share of its place is covered.
_WHOLE = 0.98


class Letter(NamedTuple):
    #: For each of the shapes' characters, the logarithm of the odds against it.
    costs: Floats
    #: How much the tile's looks count, from 0 to 1.
    clarity: float
    is_covered: bool

    @property
    def likest(self) -> str:
        return shapes().characters[self.costs.argmin()]


def unseen() -> Letter:
    return Letter(np.zeros(len(shapes().characters), np.float32), 0, True)


def letters_of(tiles: list[Tile]) -> list[Letter]:
    """Return what each tile's letter looks like, or raise BadInput for another script."""
    inked = [np.flatnonzero(tile.ink.max(axis=1) > 0.5) for tile in tiles if tile.is_lettered]
    if not (lines := [(rows[0], rows[-1] + 1) for rows in inked if len(rows)]):
        raise illegible()
    top, baseline = np.median(lines, axis=0)
    visible = np.array([_visible(tile, top, baseline) for tile in tiles], np.float32)
    found = np.stack(
        [
            distances_in_part(tile.ink, tile.hidden.astype(np.float32), top, baseline)
            if 0 < share < _WHOLE
            else distances(tile.ink)
            for tile, share in zip(tiles, visible, strict=True)
        ]
    )
    # A board has capitals or small letters, but not both. That tells I from l.
    cases = [[is_case(c) for c in shapes().characters] for is_case in (str.islower, str.isupper)]
    found = min((np.where(other, 1, found) for other in cases), key=lambda f: f.min(axis=1).sum())

    is_covered = visible < _WHOLE
    likeness = np.clip(2 - found.min(axis=1) / np.where(is_covered, 2 * _FAR, _FAR), 0, 1)
    clarity, unlike = np.sqrt(visible) * likeness, np.log(found + _LITTLE)
    costs = _POWER * clarity[:, None] * (unlike - unlike.min(axis=1, keepdims=True))
    letters = list(map(Letter, costs, clarity.tolist(), is_covered.tolist()))
    is_strange = (likeness < 0.5) | [not is_latin(letter.likest) for letter in letters]
    shown = visible > 0.9
    if is_strange[shown].sum() > max(1, shown.sum() / 6) or np.median(clarity) < 0.3:
        raise illegible()
    return letters


def _visible(tile: Tile, top: float, baseline: float) -> float:
    """Return the share of a letter's usual place that can be seen on the tile."""
    middle, reach = tile.ink.shape[1] / 2, 0.6 * (baseline - top)
    columns = slice(max(int(middle - reach), 0), int(middle + reach) + 1)
    return tile.is_lettered * (1 - tile.hidden[int(top) : int(baseline), columns].mean())


def illegible() -> BadInput:
    return BadInput(
        "the picture's tiles have no letters that can be read: they are in another script than "
        "Latin, or are too blurred. "
        "Give the clues instead, as slate:bygbb."
    )
