"""Every plot has one style, and is saved in one way."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure

from guesstree.files import write_bytes

INK, FAINT, GRID, ACCENT, BLUE = "#222222", "#666666", "#e6e6e6", "#c2410c", "#4575b4"
#: The width of a picture, in inches.
WIDTH = 11.0

_STYLE = {
    "text.parse_math": False,  # a $ in a tree's name is a dollar sign
    "svg.hashsalt": "guesstree",  # the same element names on every run
    "font.size": 10,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.12,
    "text.color": INK,
    "axes.edgecolor": GRID,
    "axes.labelcolor": FAINT,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "legend.frameon": False,
    "xtick.color": FAINT,
    "ytick.left": False,
    **{f"axes.spines.{side}": False for side in ("left", "top", "right")},
}


@contextmanager
def plot_style() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # drawn as a box
        yield


def save_plot(figure: Figure, path: Path) -> None:
    write_bytes(path, picture_of(figure, path.suffix))


def picture_of(figure: Figure, suffix: str) -> bytes:
    """Return a PNG or an SVG, as the suffix says. The same figure gives the same bytes."""
    kind, picture = suffix.lower().removeprefix("."), io.BytesIO()
    undated = {"Date": None} if kind == "svg" else {}
    with plot_style():
        figure.savefig(picture, format=kind, dpi=150, metadata=undated)
    return picture.getvalue()
