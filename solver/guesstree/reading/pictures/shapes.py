"""Compare the ink on a tile with the shapes of letters, which the pipeline drew from open fonts.

Both are brought to one size and centre, and then described by which way their edges run in each
part. That changes little with the font, its weight or a blur.
"""

import base64
import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from guesstree.files import ARTIFACTS
from guesstree.formats import Format
from guesstree.reading.pictures.regions import Floats, Integers

FORMAT = Format("shapes", "Install guesstree again.")
FILE = ARTIFACTS / "shapes" / "shapes.json"
#: A shape is drawn on a square of this side, with a capital between these two lines of it.
SIDE, CAP_TOP, BASELINE = 32, 8, 26
#: A stored pixel has from none to this much ink.
FULL_INK = 7

_NORMAL_SIDE, _PARTS, _DIRECTIONS = 24, 6, 8
#: Of the ink's standard deviations, so many on each side of its centre are looked at.
_REACH = 2.3


class Shapes(NamedTuple):
    #: Each character once.
    characters: str
    #: For each drawing, the number of its character. They are in that order.
    owners: Integers
    drawings: Floats
    traits: Floats


@cache
def shapes() -> Shapes:
    with FORMAT.opened(FILE) as fields:
        ink = np.frombuffer(zlib.decompress(base64.b64decode(fields["ink"])), np.uint8)
        drawings = ink.reshape(-1, SIDE, SIDE) / np.float32(FULL_INK)
        counts = fields["drawings"]
        owners = np.repeat(np.arange(len(counts)), list(counts.values()))
        return Shapes("".join(counts), owners, drawings, _traits(drawings))


def is_latin(character: str) -> bool:
    """Whether a character is read. The other shapes only tell that a board is in another script."""
    return character < "\u0250"


def distances(ink: Floats) -> Floats:
    """Return how unlike each character the ink on a tile is, from 0 to 1."""
    known = shapes()
    return _least(1 - known.traits @ _traits(ink[None])[0], known.owners)


def distances_in_part(ink: Floats, hidden: Floats, top: float, baseline: float) -> Floats:
    """Return `distances` for a capital or a digit that is partly hidden.

    Whatever hides it is laid over each shape too, given the lines between which a capital stands.
    """
    known, scale = shapes(), (baseline - top) / (BASELINE - CAP_TOP)
    steps = np.arange(0.5, SIDE, dtype=np.float32) * np.float32(scale)
    down = _weights(steps + np.float32(top - CAP_TOP * scale), scale / 2, ink.shape[0])
    across = _weights((ink.shape[1] - SIDE * scale) / 2 + steps, scale / 2, ink.shape[1])
    plain = np.array([c.isascii() and not c.islower() for c in known.characters])[known.owners]
    covered = known.drawings[plain] * (1 - down @ hidden @ across.T).clip(0)
    return _least(1 - _traits(covered) @ _traits(ink[None])[0], known.owners[plain])


def _least(distances: Floats, owners: Integers) -> Floats:
    least = np.ones(len(shapes().characters), np.float32)
    np.minimum.at(least, owners, distances)
    return least


def _traits(inks: Floats) -> Floats:
    """Return for each picture of ink a unit vector of how much edge runs each way in each part."""
    normal = _normalised(inks)
    down = normal[:, 2:, 1:-1] - normal[:, :-2, 1:-1]
    across = normal[:, 1:-1, 2:] - normal[:, 1:-1, :-2]
    # An edge counts for the two directions that are nearest to its own.
    aside = np.sqrt(down * down + across * across) * np.float32(np.cos(2 * np.pi / _DIRECTIONS))
    part = _NORMAL_SIDE / _PARTS
    pool = _weights((np.arange(_PARTS, dtype=np.float32) + 0.5) * part, part / 2, _NORMAL_SIDE)
    ways = []
    for angle in np.arange(_DIRECTIONS, dtype=np.float32) * (2 * np.pi / _DIRECTIONS):
        edge = np.maximum(down * np.sin(angle) + across * np.cos(angle) - aside, 0)
        ways.append(pool @ edge @ pool.T)
    traits = np.sqrt(np.stack(ways, axis=1).reshape(len(inks), -1))
    return traits / (np.sqrt((traits * traits).sum(axis=1, keepdims=True)) + 1e-9)


def _normalised(inks: Floats) -> Floats:
    """Return each picture centred on its ink, and scaled to that ink's height and width."""
    centres, spreads = [], []
    for profile in inks.sum(axis=2), inks.sum(axis=1):
        places = np.arange(profile.shape[1], dtype=np.float32) + 0.5
        shares = profile / (profile.sum(axis=1, keepdims=True) + 1e-9)
        centres.append((shares * places).sum(axis=1, keepdims=True))
        spreads.append(np.sqrt((shares * (places - centres[-1]) ** 2).sum(1, keepdims=True) + 0.1))
    samples = np.linspace(-_REACH, _REACH, _NORMAL_SIDE + 2, dtype=np.float32)
    weights = []
    for centre, spread, size in zip(centres, spreads, inks.shape[1:], strict=True):
        # A narrow letter is widened only part of the way, so that an I stays a bar.
        scale = np.sqrt(spread * np.maximum(*spreads))
        weights.append(_weights(centre + scale * samples, 0.17 * scale[..., None], size))
    return weights[0] @ inks @ weights[1].swapaxes(1, 2)


def _weights(places: Floats, blur: Floats | float, size: int) -> Floats:
    """Return the weights by which a line of `size` pixels is sampled at these places."""
    width = np.maximum(blur, 0.5).astype(np.float32)
    offsets = (places[..., None] - np.arange(size, dtype=np.float32) - 0.5) / width
    return np.exp(-0.5 * np.minimum(offsets * offsets, 50)) / (width * np.float32(2.5066))
