"""Adding to a player's file of past answers."""

from pathlib import Path

from guesstree.errors import BadInput, GuesstreeError
from guesstree.files import is_stream, read_bytes, replacing
from guesstree.lists.reader import MOST_BYTES, read_list
from guesstree.rules.game import Game


def add_answer(path: Path, word: str, game: Game) -> None:
    """Put the word on a line at the end. A file that this would spoil is left as it is."""
    refusal = BadInput(f"{path} is not a plain list of words. Add {word} to it yourself.")
    if is_stream(path):
        raise refusal
    content = read_bytes(path, "word list", MOST_BYTES)
    wanted = {*read_list(path, game.length, game.alphabet, bare=True).words, word}
    line_end = b"\r\n" if b"\r\n" in content else b"\n"
    if content and not content.endswith(b"\n"):
        content += line_end
    with replacing(path) as scratch:
        scratch.write_bytes(content + word.encode() + line_end)
        scratch.chmod(path.stat().st_mode)
        try:
            found = read_list(scratch, game.length, game.alphabet)
        except GuesstreeError:
            raise refusal from None
        if {*found.words} != wanted or b"\0" in content or content.lstrip()[:1] in (b"[", b"{"):
            raise refusal
