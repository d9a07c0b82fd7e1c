"""The record of a proof over all openers, from which its tree can be rebuilt in seconds."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from guesstree.files import write_text
from guesstree.formats import Format, require
from guesstree.rules.game import digest
from guesstree.rules.position import Position
from guesstree.trees.referee import total_of
from guesstree.trees.tree import Proof, Tree

FORMAT = Format("proof", "Make it again with --record.")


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
    fields = FORMAT.stamp | record._asdict() | {"checksum": digest(record)}
    write_text(path, json.dumps(fields, ensure_ascii=False, indent=2) + "\n")


def read_record(path: Path) -> Record:
    with FORMAT.opened(path) as fields:
        record = Record(*(fields[name] for name in Record._fields))
        require(fields["checksum"] == digest(record))
        return record
