"""Tell what the colours of a board's tiles mean."""

import colorsys
from collections.abc import Iterable

import numpy as np

from guesstree.errors import BadInput, listed
from guesstree.reading.pictures.regions import Floats, Mask

#: Each name of a colour, with the hue in degrees up to which it goes.
_HUES = {
    12: "red",
    30: "orange",
    72: "yellow",
    185: "green",
    260: "blue",
    340: "purple",
    360: "red",
}
#: What games show for a letter that is absent, elsewhere and in place. The first that has all of a
#: board's colours is taken, so orange and blue alone are Wordle's high contrast.
_SCHEMES = (
    ("grey", "yellow", "green"),
    ("grey", "blue", "orange"),
    ("grey", "orange", "green"),
    ("grey", "purple", "green"),
    ("red", "yellow", "green"),
    ("red", "orange", "green"),
    ("blue", "yellow", "green"),
)
#: The orange that Wordle's high contrast shows for green.
_HIGH_CONTRAST = np.array([245, 121, 58], np.float32)
#: Two colours are one if no channel differs by more.
_TOLERANCE = 22


def same_colour(colours: Floats, other: Floats) -> Mask:
    return abs(colours - other).max(axis=-1) <= _TOLERANCE


def is_high_contrast(orange: Floats) -> bool:
    return bool(same_colour(orange, _HIGH_CONTRAST))


def name_of(colour: Floats) -> str:
    """Return what a person would call the colour. Many games tint their greys with blue."""
    hue = 360 * colorsys.rgb_to_hsv(*np.clip(colour, 0, 255).tolist())[0]
    name = next(name for limit, name in _HUES.items() if hue <= limit)
    return name if np.ptp(colour) >= (62 if name in ("blue", "purple") else 26) else "grey"


def scheme_of(names: Iterable[str]) -> tuple[str, str, str]:
    """Return the colours that stand for grey, yellow and green on a board that shows these."""
    shown = set(names)
    for scheme in _SCHEMES:
        if shown.issubset(scheme):
            return scheme
    raise BadInput(
        f"the picture's tiles are {listed(sorted(shown), 'and')}, and it is not known what "
        "those colours mean. Give the clues instead, as slate:bygbb."
    )
