"""Find the board in a picture: tiles of one size at even steps, with no keyboard among them."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from guesstree.errors import BadInput
from guesstree.reading.pictures.regions import (
    Floats,
    Pixels,
    components,
    flat_boxes,
    shrunk,
    steps,
)
from guesstree.rules.words import LENGTHS

#: A larger picture is shrunk to this many pixels while its board is sought.
_SEARCHED_PIXELS = 900_000
#: The changes of colour that end a patch. The first finds faint tiles, and the second noisy ones.
_FAINT, _STRONG = 8, 22
_MOST_BOXES = 700
_DOWN, _ACROSS = 0, 1


class Grid(NamedTuple):
    """Tiles at even steps. Each pair of numbers goes down, and then across."""

    #: The centre of the first tile.
    origin: Floats
    pitch: Floats
    tile: Floats
    shape: tuple[int, int]

    def centre(self, row: float, column: float) -> Floats:
        return self.origin + self.pitch * np.array([row, column], np.float32)

    def holds(self, point: Floats) -> bool:
        place = np.round((point - self.origin) / self.pitch)
        return bool((place >= 0).all() and (place < self.shape).all())


def no_board() -> BadInput:
    return BadInput("the picture shows no board. Use a screenshot of the game's tiles.")


def find_board(pixels: Pixels) -> Grid:
    """Return the grid of the picture's one board, or raise BadInput."""
    factor = ceil(sqrt(pixels.shape[0] * pixels.shape[1] / _SEARCHED_PIXELS))
    # Halving the picture again sharpens a blurred one.
    for scale in factor, 2 * factor:
        if grids := _grids_in(shrunk(pixels, scale)):
            break
    else:
        raise no_board()
    board, *others = grids
    for other in others:
        alike = np.allclose(other.tile, board.tile, rtol=0.2)
        as_wide = abs(other.shape[1] - board.shape[1]) <= 1
        if alike and as_wide and (other.shape[0] > 1 or board.shape[0] == 1):
            raise BadInput("the picture shows several boards. Crop it to one of them.")
    return Grid(board.origin * scale, board.pitch * scale, board.tile * scale, board.shape)


def _grids_in(pixels: Pixels) -> list[Grid]:
    """Return the grids that may be boards, the largest first."""
    if min(pixels.shape[:2]) < 3:
        return []
    changes = steps(pixels)
    change = changes.max(axis=0)
    boxes = _distinct(np.concatenate([flat_boxes(change < n) for n in (_STRONG, _FAINT)]))
    grids: list[Grid] = []
    for members in sorted(_clusters(boxes), key=lambda members: -members[:, 2:].prod(1).sum()):
        if any(grid.holds(members[0, :2]) for grid in grids):
            continue
        grids.append(_grown(_fitted(members), boxes, changes))
    boards = [g for g in grids if 3 <= g.shape[1] <= LENGTHS[-1] and not _is_keyboard(g, boxes)]
    return sorted(boards, key=lambda grid: -np.prod(grid.shape) * grid.tile.prod())


def _distinct(boxes: Floats) -> Floats:
    """Return the largest boxes, with one for each patch that was found twice."""
    boxes = boxes[np.argsort(-boxes[:, 2:].prod(axis=1), kind="stable")[:_MOST_BOXES]]
    same = (abs(boxes[:, None] - boxes) < 0.2 * np.tile(boxes[:, 2:], 2)).all(axis=2)
    return boxes[~np.tril(same, -1).any(axis=1)]


def _clusters(boxes: Floats) -> Iterator[Floats]:
    """Yield each set of boxes of one size that stand side by side and above each other."""
    centres, sizes = boxes[:, :2], boxes[:, 2:]
    offsets = centres - centres[:, None]
    alike = (abs(sizes - sizes[:, None]) < 0.2 * sizes + 2).all(axis=2)
    links = np.zeros_like(alike)
    for axis in _DOWN, _ACROSS:
        along, aside, size = offsets[..., axis], offsets[..., 1 - axis], sizes[:, axis]
        near = alike & (abs(aside) < 0.1 * size + 1) & (along > 0.9 * size)
        apart = np.where(near & (along < 1.6 * size + 4), along, np.inf)
        # A wider step than a box's other one leads out of its board.
        pitch = np.minimum(apart.min(axis=0, initial=np.inf), apart.min(axis=1, initial=np.inf))
        links |= np.isfinite(apart) & (apart <= 1.05 * np.minimum(pitch, pitch[:, None]) + 1.5)
    cluster = components(len(boxes), *np.nonzero(links))
    for first in np.flatnonzero(np.bincount(cluster) >= 3):
        yield boxes[cluster == first]


def _fitted(boxes: Floats) -> Grid:
    """Return the grid that runs closest to these boxes' centres."""
    # A patch stops a pixel short of its edges.
    tile = np.median(boxes[:, 2:], axis=0) + 2
    origin, pitch, shape = np.zeros(2, np.float32), np.zeros(2, np.float32), [1, 1]
    for axis in _DOWN, _ACROSS:
        centres = np.sort(boxes[:, axis])
        places = np.cumsum(np.diff(centres, prepend=centres[0]) > tile[axis] / 2)
        if places[-1]:
            spread = places - places.mean()
            pitch[axis] = (spread * centres).sum() / (spread * spread).sum()
        origin[axis] = np.median(centres - pitch[axis] * places)
        shape[axis] = int(places[-1]) + 1
    # A single row or column shows only one pitch, and gaps are alike both ways.
    pitch = np.where(pitch > 0, pitch, tile + (pitch - tile).max())
    return Grid(origin, pitch, np.minimum(tile, pitch), (shape[0], shape[1]))


def _is_keyboard(grid: Grid, boxes: Floats) -> bool:
    """Whether the grid has few rows, and a row of the like beside them is out of step."""
    alike = boxes[(abs(boxes[:, 2:] + 2 - grid.tile) < 0.1 * grid.tile + 1).all(axis=1)]
    rows, columns = ((alike[:, :2] - grid.origin) / grid.pitch).T
    beside = (rows > -1.5) & (rows < grid.shape[0] + 0.5) & (abs(columns - columns.round()) > 0.15)
    return grid.shape[0] <= 3 and beside.sum() >= 5


def _grown(grid: Grid, boxes: Floats, changes: Pixels) -> Grid:
    """Return the grid with the rows and columns around it that were not linked to it.

    A pop-up, a pen's stroke or the picture's border may have cut their patches up, so that only
    their outlines show, and some games leave a grey letter with no tile at all. A row or two may
    even show nothing, if whole tiles follow them.
    """
    alike = boxes[(abs(boxes[:, 2:] + 2 - grid.tile) < 0.2 * grid.tile).all(axis=1)]

    def is_whole(cell: Floats) -> bool:
        return bool((abs(alike[:, :2] - cell) < 0.1 * grid.tile).all(axis=1).any())

    def has_tiles(axis: int, line: int, is_next: bool) -> bool:
        cells = [(line, n) if axis == _DOWN else (n, line) for n in range(grid.shape[1 - axis])]
        centres = [grid.centre(*cell) for cell in cells]
        signs = (_is_outlined, _is_bare_letter) if is_next else ()
        found = [is_whole(c) or any(sign(c, grid.tile, changes) for sign in signs) for c in centres]
        return bool(np.mean(found) >= 0.6)

    for axis, way in (_ACROSS, -1), (_ACROSS, 1), (_DOWN, -1), (_DOWN, 1):
        reach = 1
        while reach <= (3 if axis == _DOWN else 1):
            if has_tiles(axis, -reach if way < 0 else grid.shape[axis] + reach - 1, reach == 1):
                added = reach * (np.arange(2) == axis)
                origin = grid.centre(*-added) if way < 0 else grid.origin
                grid = grid._replace(origin=origin, shape=tuple((grid.shape + added).tolist()))
                reach = 0
            reach += 1
    return grid


def _is_bare_letter(centre: Floats, tile: Floats, changes: Pixels) -> bool:
    """Whether something stands in the middle of a tile's place, with nothing around it."""
    (top, left), (bottom, right) = np.round([centre - tile / 2, centre + tile / 2]).astype(int)
    if min(top, left) < 0 or bottom > changes.shape[1] or right > changes.shape[2]:
        return False
    busy = changes[:, top:bottom, left:right].max(axis=0) >= 2 * _STRONG
    rim = int(tile.min() / 8)
    inner = busy[rim:-rim, rim:-rim].sum()
    return bool(inner > 0.04 * busy.size and busy.sum() - inner < 0.01 * busy.size)


def _is_outlined(centre: Floats, tile: Floats, changes: Pixels) -> bool:
    """Whether a tile's sides run around this point, as far as the picture goes."""
    shown = 0
    for axis in _DOWN, _ACROSS:
        crossing = changes[axis] if axis == _DOWN else changes[axis].T
        size, other = tile[axis], tile[1 - axis]
        low, high = np.clip(
            centre[1 - axis] + other * np.array([-0.5, 0.5], np.float32), 0, crossing.shape[1]
        )
        if high - low < 0.2 * other:
            return False
        middle = slice(round(0.8 * low + 0.2 * high), round(0.2 * low + 0.8 * high) + 1)
        faint, strong = ((crossing[:, middle] >= n).mean(axis=1) for n in (_FAINT, _STRONG))
        # Each place is measured from the centre, as a share of the way to a side.
        places = (np.arange(len(faint)) + 0.5 - centre[axis]) / (size / 2)
        slack = 0.06 + 2 / size
        for side in -1, 1:
            if places[0] <= side - slack and side + slack <= places[-1]:
                margin = strong[abs(places - 0.68 * side) < 0.1]
                if faint[abs(places - side) <= slack].max() < 0.8 or (margin > 0.8).all():
                    return False
                shown += 1
    return shown >= 2
