"""How common English words are, which settles ties."""

from functools import cache

from guesstree.files import ARTIFACTS


@cache
def levels(length: int) -> dict[str, int]:
    """The SCOWL level of each English word of that length: the lower, the commoner."""
    path = ARTIFACTS / "scowl" / f"words-{length}.txt"
    blocks = path.read_text("ascii").split("\n\n") if path.is_file() else []
    found: dict[str, int] = {}
    for block in reversed(blocks):  # levels rise through the file, and a word's lowest counts
        level, _spelling, *words = block.split()
        found.update(dict.fromkeys(words, int(level)))
    return found
