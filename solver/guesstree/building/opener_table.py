"""The table of openers: each one's total beside its split, best first."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from guesstree.building.openers import OpenerSearch
from guesstree.building.whole import check_opener, no_tree, opening_planner
from guesstree.errors import NoResult
from guesstree.files import replacing
from guesstree.formats import Format
from guesstree.jobs.work import Work
from guesstree.planning.strategies import Strategy
from guesstree.ranking.order import describe
from guesstree.reply import Reply
from guesstree.rules.game import Game

FORMAT = Format("openers")


class OpenerTable(Reply):
    IN_JSON = {"game": None}

    game: Game
    openers: list[dict[str, Any]]
    strategy: str
    complete: bool
    """False if a time limit left some openers undecided. The totals are right all the same."""
    without_tree: list[str]
    """The openers asked for that have no tree within the guesses allowed."""


def rank_openers(
    game: Game, strategy: Strategy, top: int | None, only: Sequence[str], work: Work
) -> OpenerTable:
    """The `top` openers, or all, among `only` or else among every guess."""
    for word in only:
        check_opener(game, word)
    planner = opening_planner(game, strategy)
    pool, deadline = planner.root, time.time() + work.time_limit
    everyone = pool.lexicon.spell(pool.playable)
    wanted = set(only or everyone)
    promising = [pool.lexicon.words[guess] for guess in planner.hopefuls(pool)]
    in_order = dict.fromkeys([*promising, *everyone, *only])
    entrants = [word for word in in_order if word in wanted]
    found = OpenerSearch(pool, strategy, top).run(entrants, work, deadline, known={})
    totals, weight = found.totals, pool.weight
    if not totals and found.complete:
        raise no_tree(game, ", ".join(only) or None)
    if not totals:
        raise NoResult("the time limit passed before any total. Run the same command to go on.")

    splits = describe(pool, pool.lexicon.find(totals), range(1, len(totals) + 1))
    rows = [
        {"opener": split.word, "total": game.in_units(total), "mean": total / weight}
        | split.as_json()
        for split, total in zip(splits, totals.values(), strict=True)
    ]
    all_listed = found.complete and (top is None or len(totals) < top)
    without_tree = [word for word in entrants if word not in totals] if all_listed else []
    return OpenerTable(game, rows, strategy.name, found.complete, without_tree)


def write_openers(table: OpenerTable, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    complete = str(table.complete).lower()
    stamp = FORMAT.metadata(game=table.game.digest, strategy=table.strategy, complete=complete)
    rows = pa.Table.from_pylist(table.openers, metadata=stamp).drop_columns("word")
    with replacing(path) as scratch, scratch.open("wb") as file:
        pq.write_table(rows, file)  # given a path, pyarrow would delete it on failure
