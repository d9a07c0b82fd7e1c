"""The record of a proof over all openers, from which its tree can be rebuilt in seconds."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes, write_text
from guesstree.rules.game import Position, digest
from guesstree.trees.referee import total_of
from guesstree.trees.tree import Proof, Tree

FORMAT, VERSION = "guesstree-proof", 1


class Record(NamedTuple):
    #: The digest of the game that the proof was made for.
    game: str
    opener: str
    total: int

    @classmethod
    def of(cls, tree: Tree) -> "Record":
        return cls(tree.game.digest, tree.opener, total_of(tree.moves, Position.of(tree.game)))

    def vouch_for(self, tree: Tree) -> Tree:
        """The tree as the best of all, if it is the very one that was proved; else as it is."""
        if tree.proof == Proof.OPENER and Record.of(tree) == self:
            return replace(tree, proof=Proof.FULL, opener_given=False)
        return tree


def write_record(tree: Tree, path: Path) -> None:
    record = Record.of(tree)
    fields = {"format": FORMAT, "version": VERSION, **record._asdict(), "checksum": digest(record)}
    write_text(path, json.dumps(fields, ensure_ascii=False, indent=2) + "\n")


def read_record(path: Path) -> Record:
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        fields = json.loads(read_bytes(path, "proof", MEGABYTE))
        if fields["format"] == FORMAT and fields["version"] > VERSION:
            raise BadInput(
                f"the proof {path} has format version {fields['version']}, and this guesstree "
                f"reads up to version {VERSION}. Upgrade guesstree."
            )
        record = Record(*(fields[name] for name in Record._fields))
        if fields["checksum"] == digest(record):
            return record
    raise BadInput(f"the proof {path} is damaged. Make it again with --record.")
