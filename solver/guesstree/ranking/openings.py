"""The bits of every opener in the built-in games, worked out ahead of time.

The opening has the most candidates, so ranking it takes longer than all later turns together.
A file holds bits alone, which serve any mode and any bonus. It is only ever a short cut: one that
is stale, damaged or of another version is passed over, and the bits are worked out afresh.
"""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np

from guesstree.files import ARTIFACTS, write_text
from guesstree.ranking.board import Board, Words, lexicon_of
from guesstree.ranking.splits import Measure, measure
from guesstree.rules.game import Game, Position, digest

FORMAT, VERSION = "guesstree-opening", 1
FOLDER = ARTIFACTS / "openings"

_BIT = 10**9  # bits are stored as whole billionths, which is how finely rankings compare them


def save_opening(game: Game, path: Path) -> None:
    board = Board.of(Position.of(game))
    (bits,) = measure(board, board.lexicon.find(_openers(game)), ["bits"])
    billionths = np.rint(bits * _BIT).astype(np.int64).tolist()
    fields = _header(game) | {"checksum": digest(billionths), "bits": billionths}
    write_text(path, json.dumps(fields, separators=(",", ":")) + "\n")


def opening_bits(board: Board, guesses: Words) -> Measure | None:
    """The bits of `guesses`, if every answer is a candidate and the game has a stored opening."""
    stored = _stored(board.game) if len(board.candidates) == len(board.game.answers) else None
    if stored is None:
        return None
    unlisted = len(board.lexicon.words) - len(stored)
    bits = np.pad(stored, (0, unlisted), constant_values=np.nan)[guesses]
    if (missing := np.isnan(bits)).any():
        bits[missing] = measure(board, guesses[missing], ["bits"])[0].round(9)
    return bits


@lru_cache(maxsize=16)
def _stored(game: Game) -> Measure | None:
    """The bits of each word of the game's lexicon, with NaN for those in reserve."""
    header = _header(game)
    for path in FOLDER.glob(f"*-{game.length}.json"):
        try:
            fields = json.loads(path.read_bytes())
            if header.items() <= fields.items() and fields["checksum"] == digest(fields["bits"]):
                bits = np.full(len(game.guesses), np.nan)
                bits[lexicon_of(game).find(_openers(game))] = np.divide(fields["bits"], _BIT)
                return bits
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            continue
    return None


def _openers(game: Game) -> list[str]:
    reserve = set(game.reserve)
    return [word for word in game.guesses if word not in reserve]


def _header(game: Game) -> dict[str, object]:
    lists = digest(game.answers, game.guesses, game.weights or (), game.reserve)
    return {"format": FORMAT, "version": VERSION, "lists": lists}
