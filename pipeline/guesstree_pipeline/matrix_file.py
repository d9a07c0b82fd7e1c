"""Store the matrix of a game's patterns in Parquet, a row for each answer. See docs/formats.md.

A row is one binary value rather than a list of integers, which Parquet would widen to 32 bits
each and write seven times more slowly.
"""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from guesstree.engine.memory import check_matrix_fits
from guesstree.engine.pool import lexicon_of
from guesstree.errors import BadInput, printable
from guesstree.files import protect, replacing
from guesstree.formats import Format, require
from guesstree.rules.feedback import COLOURS
from guesstree.rules.feedback.matrix import Patterns, pattern_type
from guesstree.rules.game import Game, digest
from guesstree.rules.words import how_they_differ

FORMAT = Format("matrix", "Build it again with `guesstree-build matrix`.", 2, ("feedback",))

_PATTERNS_IN_A_BLOCK = 1 << 24


def write_matrix(game: Game, path: Path) -> None:
    """Write the matrix block by block, so that it is never whole in memory."""
    check_matrix_fits(len(game.answers), len(game.guesses), game)
    lexicon, cell = lexicon_of(game), _cell_type(game)
    guesses, row = lexicon.encode(game.guesses), pa.binary(len(game.guesses) * cell.itemsize)
    stamp = FORMAT.metadata(
        **game.feedback.stamp,
        answers_sha256=digest(game.answers),
        guesses_sha256=digest(game.guesses),
        **({"letters_sha256": digest(game.respellings)} if game.respellings else {}),
    )
    schema = pa.schema([("answer", pa.string()), ("patterns", row)], stamp)
    plain = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    step, checksum = max(1, _PATTERNS_IN_A_BLOCK // len(guesses)), 0
    with (
        replacing(path) as scratch,
        scratch.open("wb") as file,
        pq.ParquetWriter(file, schema, **plain) as writer,
    ):
        for start in range(0, len(game.answers), step):
            answers = game.answers[start : start + step]
            block = game.feedback.matrix(lexicon.encode(answers), guesses).astype(cell, copy=False)
            checksum = zlib.crc32(block.data, checksum)
            rows = pa.Array.from_buffers(row, len(answers), [None, pa.py_buffer(block)])
            writer.write_table(pa.table([pa.array(answers), rows], schema=schema))
        writer.add_key_value_metadata({"guesses": " ".join(game.guesses), "crc32": str(checksum)})


def read_matrix(game: Game, path: Path) -> Patterns | None:
    """Return the patterns in lexicon order, or None if the words were read as other letters.

    Raises BadInput unless the file is whole, and for the game's lists and feedback.
    """
    check_matrix_fits(len(game.answers), len(game.guesses), game)
    if not path.is_file():
        raise BadInput(f"there is no matrix {path}. Build it with `guesstree-build matrix`.")
    protect(path)
    try:
        with path.open("rb") as stored, pq.ParquetFile(stored, pre_buffer=False) as file:
            stamp = {k.decode(): v.decode() for k, v in (file.metadata.metadata or {}).items()}
            with FORMAT.checked(stamp, path):
                if (its := stamp.get("feedback", COLOURS.name)) != game.feedback.name:
                    raise BadInput(
                        f"the matrix {path} holds {printable(its)}, and not {game.feedback.name}. "
                        f"{FORMAT.remedy}"
                    )
                for words in ("answers", "guesses"):
                    if stamp[f"{words}_sha256"] != digest(getattr(game, words)):
                        how = how_they_differ(getattr(game, words), _words_in(file, stamp, words))
                        raise BadInput(
                            f"the matrix {path} was built from other {words} than these, which "
                            f"{how or 'are in another order'}. {FORMAT.remedy}"
                        )
                if stamp.get("letters_sha256", digest(())) != digest(game.respellings):
                    return None
                return _read_rows(file, game, int(stamp["crc32"]))
    except (pa.ArrowException, OSError, ValueError):
        raise FORMAT.damaged(path) from None


def _words_in(file: Any, stamp: dict[str, str], words: str) -> list[str]:
    """Return the matrix's `answers` or `guesses`."""
    if words == "guesses":
        return stamp["guesses"].split()
    return file.read(["answer"], use_threads=False)["answer"].to_pylist()


def _read_rows(file: Any, game: Game, expected_checksum: int) -> Patterns:
    lexicon = lexicon_of(game)
    columns, rows = (
        lexicon.find(game.guesses).argsort(),
        lexicon.find(game.answers).argsort().argsort(),
    )
    matrix: Patterns = np.empty((len(rows), len(columns)), pattern_type(game.outcomes))
    start = checksum = 0
    for group in range(file.num_row_groups):
        for chunk in file.read_row_group(group, ["patterns"], use_threads=False)[0].chunks:
            cells = np.frombuffer(chunk.buffers()[1], _cell_type(game), len(chunk) * len(columns))
            checksum = zlib.crc32(cells.data, checksum)
            matrix[rows[start : start + len(chunk)]] = cells.reshape(len(chunk), -1).take(
                columns, 1
            )
            start += len(chunk)
    require((start, checksum) == (len(rows), expected_checksum))
    return matrix


def _cell_type(game: Game) -> np.dtype[Any]:
    return pattern_type(game.outcomes).newbyteorder("<")
