"""Open whatever is given as a log: a file, a part of one, or pictures."""

import os
from collections.abc import Callable, Mapping

from guesstree.errors import Note
from guesstree.files import MEGABYTE, read_bytes
from guesstree.lists.names import split_source
from guesstree.reading.fields import Getter
from guesstree.reading.logs import Log, read_log
from guesstree.rules.game import Game

MOST_BYTES = 1024 * MEGABYTE


def load_log(
    given: str | os.PathLike[str],
    fields: Mapping[str, Getter],
    game: Callable[[], Game],
    note: Note,
    content: bytes | None = None,
) -> Log:
    """Return the games of `FILE` or `FILE#NAME`, whose `content` may have been read already."""
    source = split_source(given)
    if content is None:
        content = read_bytes(source.path, "log of games", MOST_BYTES)
    return read_log(content, source, fields, note)
