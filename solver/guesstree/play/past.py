"""Add to a player's file of past answers."""

import re

from guesstree.errors import BadInput
from guesstree.files import is_stream, read_bytes, updating, write_bytes
from guesstree.lists.names import split_source
from guesstree.lists.reader import MOST_BYTES, parse_list
from guesstree.lists.tables import Use
from guesstree.rules.game import Game


def add_answer(file: str, word: str, game: Game) -> None:
    """Put the word on a line at the end. A file that this would spoil is left as it is."""
    source = split_source(file)
    refusal = BadInput(f"{file} is not a plain list of words. Add {word} to it yourself.")
    if is_stream(source.path) or source.pick is not None:
        raise refusal
    with updating(source.path):
        content = read_bytes(source.path, "word list", MOST_BYTES)
        before = parse_list(content, source, game.length, game.alphabet, Use.PAST).words
        if word in before:
            return
        if not before and re.search(rb"(?m)^[^#\n]*[,;\t]", content):  # a table's header
            raise refusal
        line_end = b"\r\n" if b"\r\n" in content else b"\n"
        if content and not content.endswith(b"\n"):
            content += line_end
        content += word.encode() + line_end
        try:
            # Read as answers, so that a word with no weight beside weighted ones is refused too.
            after = parse_list(content, source, game.length, game.alphabet, Use.ANSWERS).words
        except BadInput:
            raise refusal from None
        if set(after) != {*before, word}:
            raise refusal
        write_bytes(source.path, content)
