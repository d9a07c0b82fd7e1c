"""The bits of every opener in the built-in games are worked out ahead of time.

The opening has the most candidates, so ranking it takes longer than all later turns together.
A file holds bits alone, which serve any mode and any bonus. It is only ever a short cut: one that
is stale, damaged or of another version is passed over, and the bits are worked out afresh.
"""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from guesstree.engine.measures import Measure, measure
from guesstree.engine.pool import Pool, Words, lexicon_of
from guesstree.errors import BadInput
from guesstree.files import ARTIFACTS, MEGABYTE, write_text
from guesstree.formats import Format
from guesstree.rules.game import Game, digest
from guesstree.rules.position import Position

FORMAT = Format("opening")
FOLDER = ARTIFACTS / "openings"

_BIT = 10**9  # bits are stored as whole billionths, which is how finely rankings compare them


def save_opening(game: Game, path: Path) -> None:
    pool = Pool.of(Position.of(game))
    (bits,) = measure(pool, pool.lexicon.find(_openers(game)), ["bits"])
    billionths = np.rint(bits * _BIT).astype(np.int64).tolist()
    fields = FORMAT.stamp | {
        **game.feedback.stamp,
        "lists": _lists(game),
        "checksum": digest(billionths),
        "bits": billionths,
    }
    write_text(path, json.dumps(fields, separators=(",", ":")) + "\n")


def opening_bits(pool: Pool, guesses: Words) -> Measure | None:
    """Return the bits of `guesses`, if every answer is a candidate and the opening is stored."""
    stored = _stored(pool.game) if len(pool.candidates) == len(pool.game.answers) else None
    if stored is None:
        return None
    unlisted = len(pool.lexicon.words) - len(stored)
    bits = np.pad(stored, (0, unlisted), constant_values=np.nan)[guesses]
    if (missing := np.isnan(bits)).any():
        bits[missing] = measure(pool, guesses[missing], ["bits"])[0].round(9)
    return bits


@lru_cache(maxsize=16)
def _stored(game: Game) -> Measure | None:
    """Return the stored bits of each word of the game's lexicon, with NaN for those in reserve."""
    lists = _lists(game)
    for path in FOLDER.glob(f"*-{game.length}.json"):
        with suppress(BadInput), FORMAT.opened(path, 8 * MEGABYTE) as fields:
            if fields["lists"] == lists and fields["checksum"] == digest(fields["bits"]):
                bits = np.full(len(game.guesses), np.nan)
                bits[lexicon_of(game).find(_openers(game))] = np.divide(fields["bits"], _BIT)
                return bits
    return None


def _openers(game: Game) -> list[str]:
    reserve = set(game.reserve)
    return [word for word in game.guesses if word not in reserve]


def _lists(game: Game) -> str:
    lists = game.answers, game.guesses, game.weights or (), game.reserve
    return digest(*lists, *game.respellings, *game.feedback.stamp.items())
