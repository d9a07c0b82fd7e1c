"""The `guesstree-build` command runs the stages of the pipeline, as `make` calls them."""

from guesstree.cli import start

#: Each command and the function behind it.
COMMANDS = {
    name: f"guesstree_pipeline.commands:{name}"
    for name in ("extract", "lists", "numbers", "shapes", "matrix", "tree", "openers", "openings")
}


def main() -> None:
    start(
        "guesstree-build", "Build word lists, pattern matrices, trees and opener tables.", COMMANDS
    )
