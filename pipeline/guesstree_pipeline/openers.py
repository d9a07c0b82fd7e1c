"""The table of openers: each one's total beside its split, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guesstree.errors import NoResult
from guesstree.files import replacing
from guesstree.ranking.order import describe
from guesstree.ranking.strategies import Strategy
from guesstree.rules.game import Game
from guesstree.search.work import Work
from guesstree.trees.build import check_opener, no_tree, start_of
from guesstree.trees.contest import Contest
from guesstree.trees.planners import openers_in_order

FORMAT, VERSION = "guesstree-openers", 1


@dataclass(frozen=True)
class OpenerTable:
    game: Game
    strategy: Strategy
    rows: list[dict[str, Any]]
    #: False if a time limit left some openers undecided. The totals are right all the same.
    complete: bool
    #: The openers asked for that have no tree within the guesses allowed.
    without_tree: list[str]

    def as_json(self) -> dict[str, Any]:
        return {
            "openers": self.rows,
            "strategy": self.strategy.name,
            "complete": self.complete,
            "without_tree": self.without_tree,
        }


def rank_openers(
    game: Game, strategy: Strategy, top: int | None, only: Sequence[str], work: Work
) -> OpenerTable:
    """The `top` openers, or all, among `only` or else among every guess."""
    for word in only:
        check_opener(game, word)
    board, deadline = start_of(game, strategy, work)
    everyone = board.lexicon.spell(board.playable)
    wanted = set(only or everyone)
    in_order = dict.fromkeys([*openers_in_order(board, strategy), *everyone, *only])
    entrants = [word for word in in_order if word in wanted]
    standings = Contest(board, strategy, top).run(entrants, work, deadline, known={})
    totals, weight = standings.totals, int(board.weights.sum())
    if not totals and standings.complete:
        raise no_tree(game, ", ".join(only) or None)
    if not totals:
        raise NoResult("the time limit passed before any total. Run the same command to go on.")

    splits = describe(board, board.lexicon.find(totals), range(1, len(totals) + 1))
    rows = [
        {"opener": split.word, "total": game.in_units(total), "mean": total / weight}
        | split.as_json()
        for split, total in zip(splits, totals.values(), strict=True)
    ]
    all_listed = standings.complete and (top is None or len(totals) < top)
    without_tree = [word for word in entrants if word not in totals] if all_listed else []
    return OpenerTable(game, strategy, rows, standings.complete, without_tree)


def write_openers(table: OpenerTable, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    stamp = {
        "format": FORMAT,
        "version": str(VERSION),
        "game": table.game.digest,
        "strategy": table.strategy.name,
        "complete": str(table.complete).lower(),
    }
    rows = pa.Table.from_pylist(table.rows, metadata=stamp).drop_columns("word")
    with replacing(path) as scratch, scratch.open("wb") as file:
        pq.write_table(rows, file)  # given a path, pyarrow would delete it on failure
