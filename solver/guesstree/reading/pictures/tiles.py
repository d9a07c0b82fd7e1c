"""Look at the tiles of a board: the colour of each, its ink, and whatever lies over it."""

from typing import NamedTuple

import numpy as np

from guesstree.reading.pictures.colours import same_colour
from guesstree.reading.pictures.grid import Grid
from guesstree.reading.pictures.regions import Floats, Mask, Pixels, shrunk

#: A tile is looked at without its border, on at least this many pixels a side if it has them.
_INSIDE, _LEAST_SIDE = 0.84, 44
#: The colour of what is beyond the picture, which is like no other.
_BEYOND = np.array([255, -255, 255], np.float32)
_LUMINANCE = np.array([0.3, 0.59, 0.11], np.float32)
_LEAST_CONTRAST = 35


class Tile(NamedTuple):
    fill: Floats
    #: Whether the fill shows all around the letter.
    is_clear: bool
    outline: Floats
    #: How much of a letter each pixel holds, from 0 to 1.
    ink: Floats
    ink_colour: Floats
    #: Where a pop-up, a pen's stroke or the picture's border hides the tile.
    hidden: Mask

    @property
    def is_lettered(self) -> bool:
        return bool(self.ink.sum() > 0.008 * (~self.hidden).sum() + 1)

    @property
    def may_be_lettered(self) -> bool:
        return self.is_lettered or bool(self.hidden[:, 3:-3].mean() > 0.06)


def tiles_of(pixels: Pixels, grid: Grid) -> list[list[Tile]]:
    """Return the board's tiles, row by row."""
    rows, columns = grid.shape
    centres = [grid.centre(*place) for place in np.ndindex(rows, columns)]
    patches = [cut(pixels, centre, grid.tile * _INSIDE)[0] for centre in centres]
    rims = np.stack([_rim(patch) for patch in patches])
    commonest = np.stack([_commonest(rim) for rim in rims])
    # A tile that is partly covered has whichever colour of a clear tile shows most on its rim.
    shares = same_colour(rims[:, :, None], commonest).mean(axis=1)
    clear = shares.diagonal() >= 0.75
    tiles = []
    for n, share in enumerate(shares * clear):
        fill = commonest[share.argmax() if not clear[n] and share.max() > 0.15 else n]
        tiles.append(_tile(patches[n], fill, clear[n], _outline(pixels, centres[n], grid.tile)))
    return [tiles[row * columns : (row + 1) * columns] for row in range(rows)]


def cut(pixels: Pixels, centre: Floats, size: Floats) -> tuple[Floats, Mask]:
    """Return the part of this size around a point, shrunk if it is large, and where it exists."""
    factor = max(1, int(size.min() // _LEAST_SIDE))
    shape = np.maximum(size // factor, 1).astype(int)
    first = np.round(centre - shape * factor / 2).astype(int)
    before = np.clip(-(first // factor), 0, shape)
    (top, left), (bottom, right) = np.clip(
        [first + before * factor, first + shape * factor], 0, None
    )
    inside = shrunk(pixels[top:bottom, left:right], factor)
    patch = np.empty((*shape, 3), np.float32)
    patch[:] = _BEYOND
    patch[before[0] :, before[1] :][: inside.shape[0], : inside.shape[1]] = inside
    return patch, patch[..., 1] >= 0


def _outline(pixels: Pixels, centre: Floats, size: Floats) -> Floats:
    """Return the most vivid colour that runs along both the top and the bottom of a tile."""
    patch, _ = cut(pixels, centre, size * np.array([1.1, 0.5], np.float32))
    lines = patch.mean(axis=1)
    sides = lines[: len(lines) // 7 + 1], lines[-1 - len(lines) // 7 :]
    return min((side[np.ptp(side, axis=1).argmax()] for side in sides), key=np.ptp)


def _rim(patch: Floats) -> Floats:
    """Return some pixels from around the letter, but none from the corners, which may be round."""
    height, width = patch.shape[:2]
    along = np.linspace(0.15, 0.85, 12)
    rows, columns = (along * height).astype(int), (along * width).astype(int)
    down, across = int(0.05 * height), int(0.05 * width)
    sides = patch[down, columns], patch[-1 - down, columns]
    return np.concatenate([*sides, patch[rows, across], patch[rows, -1 - across]])


def _commonest(colours: Floats) -> Floats:
    alike = same_colour(colours[:, None], colours)
    return np.median(colours[alike[alike.sum(axis=1).argmax()]], axis=0)


def _tile(patch: Floats, fill: Floats, is_clear: bool, outline: Floats) -> Tile:
    offsets = patch - fill
    lighter = offsets @ _LUMINANCE
    hidden = _under_cover(abs(lighter) > _LEAST_CONTRAST) | (patch[..., 1] < 0)
    lighter[hidden] = 0
    # The ink is what stands out most from the fill, but for a few specks and for vivid strokes.
    red, green, blue = patch.transpose(2, 0, 1)
    standing = np.where(hidden, -255, abs(lighter) - (abs(red - green) + abs(green - blue)) / 2)
    standing[abs(lighter) < _LEAST_CONTRAST] = -255
    least = np.sort(standing, axis=None)[-1 - (~hidden).sum() // 100]
    colour = np.median(offsets[standing >= least], axis=0)
    if least == -255 or abs(colour @ _LUMINANCE) < _LEAST_CONTRAST:
        return Tile(fill, is_clear, outline, np.zeros_like(lighter), fill, hidden)
    ink = lighter / (colour @ _LUMINANCE)
    # A pen's stroke has neither the fill's colour nor the ink's, nor one between them. Nor has the
    # fringe that many screens give a letter, but that is only one pixel wide.
    misfit = abs(offsets - ink.clip(0, 1)[..., None] * colour).max(axis=2)
    stray = misfit > max(0.5 * abs(colour).max(), 70)
    hidden |= _widened(stray & (np.roll(stray, 1, axis=1) | np.roll(stray, -1, axis=1)))
    ink = ((ink - 0.2) / 0.7).clip(0, 1) * ~hidden
    return Tile(fill, is_clear, outline, ink, fill + colour, hidden)


def _under_cover(strange: Mask) -> Mask:
    """Return where a box lies over the tile, judging by where its margins are not its own."""
    thick = max(1, min(strange.shape) // 16)
    margins = strange[:, :thick].T, strange[:, -thick:].T, strange[:thick], strange[-thick:]
    left, right, top, bottom = (_spanned(margin.min(axis=0)) for margin in margins)
    corner = (left | right)[:, None] & (top | bottom)
    return _widened(corner | (left & right)[:, None] | (top & bottom))


def _spanned(line: Mask) -> Mask:
    """Return the line with its short gaps closed, such as those that a pop-up's own text leaves."""
    places = np.arange(len(line))
    before = np.maximum.accumulate(np.where(line, places, -len(line)))
    after = np.minimum.accumulate(np.where(line, places, 2 * len(line))[::-1])[::-1]
    return after - before < len(line) / 3


def _widened(mask: Mask) -> Mask:
    wider = mask.copy()
    wider[1:] |= mask[:-1]
    wider[:-1] |= mask[1:]
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    return wider
