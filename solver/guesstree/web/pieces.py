"""Cut the site's files into the pieces that `static/files.js` fetches."""

import gzip
from collections.abc import Mapping

from guesstree.web.site_folder import fingerprint

#: A piece holds this much of a file, and so is about a second's download on a slow link.
_PIECE_BYTES = 384 * 1024


class Pieces:
    """Each piece is compressed by itself, and is named after its content."""

    def __init__(self) -> None:
        #: The name and the size of each piece, by the path of its file, in the order of fetching.
        self.plan: dict[str, list[tuple[str, int]]] = {}
        #: The pieces by their paths on the host, which might unpack one that was named `.gz`.
        self.files: dict[str, bytes] = {}

    def add(self, files: Mapping[str, bytes]) -> None:
        for path, content in files.items():
            starts = range(0, len(content) or 1, _PIECE_BYTES)
            packed = [gzip.compress(content[at : at + _PIECE_BYTES], 6, mtime=0) for at in starts]
            self.plan[path] = [(fingerprint(piece), len(piece)) for piece in packed]
            self.files |= {f"data/{fingerprint(piece)}.bin": piece for piece in packed}
