"""Find the patches of one colour in a picture. Each may be a tile."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Rows of pixels, each with its red, green and blue from 0 to 255.
Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

_LEAST_SIDE = 9
_MOST_OBLONG = 1.9
#: A letter and round corners take the rest of a tile's box.
_LEAST_FILL = 0.4


def shrunk(pixels: Pixels, factor: int) -> Pixels:
    """Return the picture with each square of `factor` by `factor` pixels averaged."""
    if factor == 1:
        return pixels
    height, width = (side // factor * factor for side in pixels.shape[:2])
    rows = sum(pixels[n:height:factor].astype(np.uint32) for n in range(factor))
    sums = sum(np.asarray(rows)[:, n:width:factor] for n in range(factor))
    return np.asarray(sums // factor**2, np.uint8)


def steps(pixels: Pixels) -> Pixels:
    """Return how much the colour changes at each pixel: downwards, and then to the right."""
    planes = np.ascontiguousarray(pixels.transpose(2, 0, 1))
    # Compression smears colour further than brightness, so colour counts half.
    red, green, blue = planes
    planes = planes // 2 + (red // 7 + green // 4 + blue // 14)
    found = np.zeros((2, *pixels.shape[:2]), np.uint8)
    for into, channels in (found[0], planes), (found[1].T, planes.swapaxes(1, 2)):
        # The wider reach finds a blurred edge, and the other a line of one pixel.
        for reach in 1, 2:
            before, after = channels[:, :-reach], channels[:, reach:]
            change = (np.maximum(before, after) - np.minimum(before, after)).max(axis=0)
            np.maximum(into[reach - 1 : -1], change, out=into[reach - 1 : -1])
    return found


def flat_boxes(flat: Mask) -> Floats:
    """Return the centre's y and x, the height and the width of each flat patch that is squarish."""
    width = flat.shape[1] + 1
    cells = np.pad(flat, ((0, 0), (1, 0))).ravel()
    changes = np.flatnonzero(np.diff(cells, append=False)) + 1
    starts, ends = changes[::2], changes[1::2]

    # Two runs of flat pixels touch if one has a pixel right above or below the other's first.
    nearby = np.concatenate([starts - width, starts + width])
    runs = np.tile(np.arange(len(starts)), 2)
    others = np.searchsorted(starts, nearby, "right") - 1
    touch = (others >= 0) & (nearby < ends[others])
    patch = components(len(starts), runs[touch], others[touch])

    # A patch is named after its first run, which is in its top row.
    top, left, lengths = starts // width, starts % width - 1, ends - starts
    bottom, right = top + 1, left + lengths
    np.maximum.at(bottom, patch, bottom.copy())
    np.maximum.at(right, patch, right.copy())
    np.minimum.at(left, patch, left.copy())
    area = np.bincount(patch, lengths, len(starts))
    tall, wide = bottom - top, right - left
    short, long = np.minimum(tall, wide), np.maximum(tall, wide)
    fits = (short >= _LEAST_SIDE) & (long <= _MOST_OBLONG * short)
    fits &= area >= _LEAST_FILL * tall * wide
    boxes = np.stack([(top + bottom) / 2, (left + right) / 2, tall, wide], axis=1)
    return boxes[fits].astype(np.float32)


def components(count: int, ones: Integers, others: Integers) -> Integers:
    """Return for each of `count` things the first one that these pairs join it to."""
    first = np.arange(count)
    while (apart := first[ones] != first[others]).any():
        ones, others = ones[apart], others[apart]
        pairs = first[ones], first[others]
        np.minimum.at(first, np.maximum(*pairs), np.minimum(*pairs))
        while ((further := first[first]) != first).any():
            first = further
    return first
