"""Take a command's clues from a screenshot."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from guesstree.cli.output import conversation
from guesstree.play.options import Options

PictureFile = Annotated[
    str | None,
    Option(
        "--picture",
        metavar="FILE",
        help="Read the clues from a PNG, JPEG or WebP screenshot; - is standard input.",
    ),
]


def from_picture(
    file: str, options: Options, later: list[str] | None, as_json: bool
) -> tuple[Options, list[str]]:
    """Say what a picture shows. Return the options for its board, and its clues before `later`."""
    from guesstree.cli.reading import name_of, read_content
    from guesstree.reading.pictures.decoding import MOST_BYTES
    from guesstree.reading.pictures.reader import read_picture

    picture = read_picture(read_content(file, "picture", MOST_BYTES), options, name_of(file))
    clues = picture.clues()
    with conversation(as_json):
        print(f"The picture shows {' '.join(clues) or 'no scored row yet'}.")
    return replace(options, length=picture.length), [*clues, *(later or ())]
