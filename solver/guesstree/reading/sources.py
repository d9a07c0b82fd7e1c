"""Open whatever is given as a log: a file, a part of one, a picture, or a folder of pictures."""

import os
from collections.abc import Mapping

from guesstree.errors import BadInput, Note
from guesstree.files import MEGABYTE, read_bytes
from guesstree.lists.names import split_source
from guesstree.play.options import Options
from guesstree.reading.fields import Getter
from guesstree.reading.logs import Log, read_log
from guesstree.reading.pictures.decoding import SUFFIXES

MOST_BYTES = 1024 * MEGABYTE


def load_log(
    given: str | os.PathLike[str],
    fields: Mapping[str, Getter],
    options: Options,
    note: Note,
    content: bytes | None = None,
) -> Log:
    """Return the games of `FILE` or `FILE#NAME`, whose `content` may have been read already.

    The `options` give the lists that settle a doubtful letter in a picture.
    """
    source = split_source(given)
    path = source.path
    if path.is_dir() or path.suffix.lower() in SUFFIXES:
        from guesstree.reading.folders import read_folder, read_pictures

        if fields:
            raise BadInput("pictures have no fields.", "Leave out {field}.")
        return read_folder(path, options, note) if path.is_dir() else read_pictures([path], options)
    if content is None:
        content = read_bytes(path, "log of games", MOST_BYTES)
    return read_log(content, source, fields, note)
