"""The table of openers has each one's figures beside its split, best first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from guesstree.building.openers import OpenerSearch
from guesstree.building.pairs import PairSearch
from guesstree.building.whole import check_listed, no_tree, opening_planner
from guesstree.building.work import Work
from guesstree.engine.order import describe, describe_together
from guesstree.engine.planner import Planner, guesses_in
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.splits import Split
from guesstree.engine.strategies import OPTIMAL, Strategy
from guesstree.errors import BadInput, NoResult
from guesstree.files import replacing
from guesstree.formats import Format
from guesstree.reply import Reply
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves
from guesstree.trees.referee import verify
from guesstree.trees.tree import Tree

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT = Format("openers")


class OpenerRow(Split):
    """The split that a whole opening makes of the answers, and the figures of the game after it."""

    opener: str
    total: float
    """The strategy's own total: a lost game counts as its loss cost or, for `safest`, the limit."""
    mean: float
    worst: int
    lost: int
    lost_share: float
    distribution: dict[str, int]


class OpenerTable(Reply):
    IN_JSON = {"game": None}

    game: Game
    openers: list[OpenerRow]
    #: The fixed words that each opener follows.
    after: list[str]
    strategy: str
    complete: bool
    """False if a time limit left some openers undecided. The totals are right all the same."""
    without_tree: list[str]
    """The openers asked for that have no tree within the guesses allowed."""

    def arrow(self) -> "pa.Table":
        """Return the table as it is stored, with each distribution as a list from one guess up."""
        import pyarrow as pa

        stamp = FORMAT.metadata(
            game=self.game.digest,
            **self.game.feedback.stamp,
            strategy=self.strategy,
            complete=str(self.complete).lower(),
            after=",".join(self.after),
        )
        rows = [
            {"opener": row.opener, "total": row.total, "mean": row.mean}
            | row.as_json()
            | {"distribution": [row.distribution.get(str(n + 1), 0) for n in range(row.worst)]}
            for row in self.openers
        ]
        return pa.Table.from_pylist(rows, metadata=stamp).drop_columns("word")


def rank_openers(
    game: Game,
    strategy: Strategy,
    top: int | None,
    only: Sequence[str],
    work: Work,
    after: Sequence[str] = (),
) -> OpenerTable:
    """Return the `top` openers, or all, among `only` or else among every guess."""
    check_listed(game, [*after, *only])
    if len(after) >= game.max_guesses or set(only) & set(after):
        raise BadInput(
            "no such word can follow the fixed ones.", "Leave some out of {after}.", option="after"
        )
    planner = opening_planner(game, strategy, work, ())
    pool, limit = planner.root, work.limit_from_now()
    fixed = tuple(pool.lexicon.find(after).tolist())
    entrants = _entrants(planner, fixed, only)
    figures = partial(_figures, game)
    search = OpenerSearch(pool, strategy, top, figures, fixed)
    best, complete = search.run(entrants, work, limit)
    if not best and complete:
        raise no_tree(game, ", ".join([*after, *only]))
    if not best:
        raise _out_of_time()

    def row(split: Split, total: int, kept: dict[str, Any] | None) -> OpenerRow:
        """Return an opener's row. A checkpoint of the first release kept only the total."""
        kept = kept or figures(planner.moves(pool, (pool.lexicon.place[split.word],)))
        return _row(split, guesses_in(total), kept, pool)

    splits = _splits(pool, fixed, list(best))
    rows = [row(split, *best[split.word]) for split in splits]
    all_listed = complete and (top is None or len(best) < top)
    without_tree = [word for word in entrants if word not in best] if all_listed else []
    return OpenerTable(game, rows, list(after), strategy.name, complete, without_tree)


def rank_pairs(game: Game, strategy: Strategy, top: int, work: Work) -> OpenerTable:
    """Return the `top` fixed pairs, each in the better of its two orders."""
    if strategy.name != OPTIMAL.name:
        raise BadInput(
            "pairs are ranked by `optimal` alone.",
            "Leave out {strategy}, and to allow lost games give a {loss_cost}.",
            option="strategy",
        )
    if min(game.max_guesses, len(game.guesses)) < 2:
        raise BadInput("a pair takes two different guesses, and this game does not allow them.")
    planner = opening_planner(game, strategy, work, ())
    pool = planner.root
    best, complete = PairSearch(pool, strategy, top).run(planner, work, work.limit_from_now())
    if not best:
        raise no_tree(game) if complete else _out_of_time()

    def row(rank: int, total: int, pair: Opening) -> OpenerRow:
        split = describe_together(pool, pair, rank)
        return _row(split, total, _figures(game, planner.moves(pool, pair)), pool)

    rows = [row(rank, each.total, each.opening) for rank, each in enumerate(best, start=1)]
    return OpenerTable(game, rows, [], strategy.name, complete, [])


def write_openers(table: OpenerTable, path: Path) -> None:
    import pyarrow.parquet as pq

    with replacing(path) as scratch, scratch.open("wb") as file:
        pq.write_table(table.arrow(), file)  # given a path, pyarrow would delete it on failure


def _entrants(planner: Planner, after: Opening, only: Sequence[str]) -> dict[str, int]:
    """Return the words to decide, the most promising first, each with what it costs at least."""
    pool = planner.root
    wanted = set(pool.lexicon.find(only).tolist() or pool.playable.tolist()).difference(after)
    if after:
        floors = planner.floors(pool, after)
        order = floors.argsort(kind="stable").tolist()
        return {pool.lexicon.words[g]: int(floors[g]) for g in order if g in wanted}
    order = [*planner.hopefuls(pool), *pool.playable.tolist(), *pool.lexicon.find(only).tolist()]
    return {pool.lexicon.words[guess]: 0 for guess in order if guess in wanted}


def _splits(pool: Pool, after: Opening, words: list[str]) -> list[Split]:
    """Return the split that each of these ranked words makes, together with the fixed ones."""
    if not after:
        return describe(pool, pool.lexicon.find(words), range(1, len(words) + 1))
    return [
        replace(describe_together(pool, (*after, pool.lexicon.place[word]), rank), word=word)
        for rank, word in enumerate(words, start=1)
    ]


def _row(split: Split, total: int, figures: dict[str, Any], counted: Pool) -> OpenerRow:
    own = {"total": counted.game.in_units(total), "mean": total / counted.weight}
    return OpenerRow(**vars(split), opener=split.word, **own, **figures)  # type: ignore[arg-type]


def _out_of_time() -> NoResult:
    return NoResult("the time limit passed before any total. Run the same command to go on.")


def _figures(game: Game, moves: Moves) -> dict[str, Any]:
    verdict = verify(Tree(game, moves, "custom")).as_json()
    return {name: verdict[name] for name in ("worst", "lost", "lost_share", "distribution")}
