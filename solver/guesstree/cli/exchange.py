"""`guesstree export` and `guesstree import` exchange trees with other programs."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from guesstree.cli.flags import GAME, Json, takes
from guesstree.cli.output import note
from guesstree.cli.reading import name_of, read_text
from guesstree.cli.trees import TreeArgument
from guesstree.cli.verdicts import show_verdict
from guesstree.errors import BadInput
from guesstree.files import write_bytes
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.trees.exporting import FORMATS, export_tree
from guesstree.trees.importing import import_tree
from guesstree.trees.notation import parse_listing
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import MOST_BYTES, load_tree, save_tree
from guesstree.trees.tree import check_has_trees


def export(
    tree: TreeArgument,
    form: Annotated[
        str, Option("--format", metavar="FORMAT", help=f"One of: {', '.join(FORMATS)}.")
    ],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to write. Default: standard output.")
    ] = None,
) -> None:
    """Write a tree for other programs: as text, paths, dot or parquet.

    Example: guesstree export optimal-5 --format paths --out optimal.txt
    """
    content = export_tree(load_tree(find_tree(tree)).tree, form.lower())
    if out and str(out) != "-":
        write_bytes(out, content)
    elif form.lower() == "parquet" and sys.stdout.isatty():
        raise BadInput("parquet is not for a terminal. Give --out FILE, or redirect the output.")
    else:
        sys.stdout.buffer.write(content)


@takes(*GAME)
def import_(
    options: Options,
    file: Annotated[
        str, Argument(metavar="FILE", help="A tree as text or paths; - is standard input.")
    ],
    out: Annotated[Path, Option(metavar="TREE", help="The tree file to write.")],
    as_json: Json = False,
) -> None:
    """Check a tree that is written as text or paths, and save it.

    Example: guesstree import optimal.txt --out mine.json --mode normal
    """
    text = read_text(file, "tree", MOST_BYTES)
    listing = parse_listing(text, name_of(file), options.alphabet, options.rule)
    for message in listing.notes:
        note(message)
    setup = set_up(options, [listing.usual_word], note)
    check_has_trees(setup.game)
    show_verdict(save_tree(import_tree(listing, setup.game), out), as_json)
