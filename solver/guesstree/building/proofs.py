"""Check what a tree claims, and keep the record from which a proved tree is rebuilt in seconds."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine.strategies import claimed_by
from guesstree.errors import NoResult
from guesstree.files import write_text
from guesstree.formats import Format, require
from guesstree.rules.game import digest
from guesstree.trees.replay import FaultyTree
from guesstree.trees.tree import Proof, Tree

FORMAT = Format("proof", "Make it again with --record.")


def prove(tree: Tree, work: Work) -> None:
    """Search again for what a sound tree claims. Raises FaultyTree if that is false."""
    strategy, own = claimed_by(tree.strategy, tree.settings), counted_total(tree)
    if strategy.price(tree.game.max_guesses) < 1:
        raise FaultyTree("its loss cost is not above its limit")
    claims = {Proof.NONE: [], Proof.OPENER: [tree.opening], Proof.FULL: [tree.opening, ()]}
    for opening in claims[tree.proof]:  # the quick one first
        best = build_tree(tree.game, strategy, opening, work)
        if counted_total(best) >= own and best.proof == Proof.NONE:
            raise NoResult("the search could not settle the tree's claim. Take it as not proved.")
        if counted_total(best) < own:
            shown = tree.game.alphabet.capitals(",".join(best.opening))
            raise FaultyTree(
                f"it claims a proof, yet a tree from {shown} does better, with a mean of "
                f"{best.mean:.4f} and {best.lost:,} lost against {tree.mean:.4f} and {tree.lost:,}"
            )


class Record(NamedTuple):
    #: The digest of the game that the proof was made for, and of the question if games may be lost.
    game: str
    opener: str
    total: int

    @classmethod
    def of(cls, tree: Tree) -> "Record":
        question = [tree.game.digest, tree.strategy, tree.settings]
        return cls(
            digest(question) if tree.may_lose else tree.game.digest,
            tree.opener,
            counted_total(tree),
        )

    def vouch_for(self, tree: Tree) -> Tree:
        """Mark the tree as the best of all if it is the very one that was proved, and return it."""
        if tree.proof == Proof.OPENER and Record.of(tree) == self:
            return replace(tree, proof=Proof.FULL, opener_given=False)
        return tree


def write_record(tree: Tree, path: Path) -> None:
    record = Record.of(tree)
    fields = FORMAT.stamp | tree.game.feedback.stamp | record._asdict()
    fields["checksum"] = digest(record)
    write_text(path, json.dumps(fields, ensure_ascii=False, indent=2) + "\n")


def read_record(path: Path) -> Record:
    with FORMAT.opened(path) as fields:
        record = Record(*(fields[name] for name in Record._fields))
        require(fields["checksum"] == digest(record))
        return record
