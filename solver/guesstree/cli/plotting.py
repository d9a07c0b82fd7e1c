"""The option --plot."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.errors import needs_extra, unknown

Plot = Annotated[
    Path | None,
    Option("--plot", metavar="FILE", help="Also draw a chart, as a .png or .svg file."),
]

_FORMATS = (".png", ".svg")


def check_plot_format(plot: Path | None) -> None:
    if plot and plot.suffix.lower() not in _FORMATS:
        raise unknown("plot format", plot.suffix or plot.name, _FORMATS)


@contextmanager
def plotting() -> Iterator[None]:
    """Let the block import what draws, and say how to install matplotlib if it is missing."""
    with needs_extra("plot", "--plot"):
        yield
