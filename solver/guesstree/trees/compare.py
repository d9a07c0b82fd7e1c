"""Trees side by side. The referee plays the games, and polars compares them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from guesstree.errors import BadInput, GuesstreeError
from guesstree.rules.game import Game
from guesstree.trees.referee import Paths, Verdict, examine, verify
from guesstree.trees.shelf import shelf
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Proof, Tree

#: How many of the answers on which two trees differ most are reported.
_MOST_DIFFERENCES = 10

#: The columns of `Comparison.frame`, before those of the distribution.
_COLUMNS = pl.Schema(
    {
        "name": pl.String(),
        "game": pl.String(),
        "strategy": pl.String(),
        "opener": pl.String(),
        "answers": pl.Int64(),
        "total": pl.Int64(),
        "mean": pl.Float64(),
        "worst": pl.Int64(),
        "lost": pl.Int64(),
        "proof": pl.String(),
        "excess": pl.Float64(),
        "optimum": pl.String(),
        "optimum_proof": pl.String(),
    }
)


@dataclass(frozen=True)
class Optimum:
    """The best proven tree at hand for a game. Its proof may cover only its own opener."""

    name: str
    verdict: Verdict

    def as_json(self) -> dict[str, Any]:
        fields = self.verdict.as_json()
        return {"name": self.name} | {k: fields[k] for k in ("opener", "total", "mean", "proof")}


@dataclass(frozen=True)
class Standing:
    """How one tree does."""

    name: str
    game: Game
    strategy: str
    verdict: Verdict
    optimum: Optimum | None

    @property
    def excess(self) -> float | None:
        """The share by which the total exceeds the optimum's: 0.01 for 1% more guesses."""
        return self.verdict.total / self.optimum.verdict.total - 1 if self.optimum else None

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "game": describe_game(self.game),
            "strategy": self.strategy,
            **self.verdict.as_json(),
            "excess": self.excess,
            "optimum": self.optimum and self.optimum.as_json(),
        }


@dataclass(frozen=True)
class Difference:
    answer: str
    #: Each tree's guesses, by its name.
    paths: dict[str, list[str]]


@dataclass(frozen=True)
class HeadToHead:
    """Two trees on the answers that they share."""

    #: On how many answers each tree, by its name, takes fewer guesses than the other.
    wins: dict[str, int]
    ties: int
    #: The widest first, and among equals each tree's wins in turn.
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    #: In the order given.
    standings: tuple[Standing, ...]
    #: Only for two trees that share an answer.
    head_to_head: HeadToHead | None

    @property
    def by_game(self) -> dict[Game, list[Standing]]:
        games: dict[Game, list[Standing]] = {}
        for standing in self.standings:
            games.setdefault(standing.game, []).append(standing)
        return games

    @property
    def warning(self) -> str | None:
        games = len(self.by_game)
        if games == 1:
            return None
        return (
            f"these trees are for {games} different games. "
            "Their figures compare only within a game."
        )

    def frame(self) -> pl.DataFrame:
        """A row for each tree. `in_3` counts the answers that take three guesses."""
        counts = range(1, max(standing.verdict.worst for standing in self.standings) + 1)
        rows = [
            standing.as_json()
            | {"optimum": standing.optimum and standing.optimum.name}
            | {"optimum_proof": standing.optimum and standing.optimum.verdict.proof.value}
            | {f"in_{count}": standing.verdict.distribution.get(count, 0) for count in counts}
            for standing in self.standings
        ]
        schema = {**_COLUMNS, **{f"in_{count}": pl.Int64() for count in counts}}
        if any(standing.game.scale > 1 for standing in self.standings):
            schema["total"] = pl.Float64()
        return pl.DataFrame(rows, schema)

    def as_json(self) -> dict[str, Any]:
        return {
            "trees": [standing.as_json() for standing in self.standings],
            "same_game": len(self.by_game) == 1,
            "head_to_head": self.head_to_head and asdict(self.head_to_head),
        }


def compare_trees(trees: Mapping[str, Tree], saved_trees: bool = True) -> Comparison:
    """Replay the named trees, and measure each against a proven tree given or on the shelf."""
    if not trees:
        raise BadInput("there is no tree to compare. Give one or more.")
    verdicts, paths = {}, {}
    for name, tree in trees.items():
        verdicts[name], paths[name] = examine(tree)
    optima = {}
    for game in {tree.game for tree in trees.values()}:
        given = [Optimum(name, verdicts[name]) for name in trees if trees[name].game == game]
        optima[game] = _best_proven([*given, *_proven_on_shelf(game, saved_trees)])
    standings = tuple(
        Standing(name, tree.game, tree.strategy, verdicts[name], optima[tree.game])
        for name, tree in trees.items()
    )
    return Comparison(standings, _head_to_head(paths) if len(trees) == 2 else None)


def describe_game(game: Game) -> str:
    return f"{game.length} letters, {game}"


def _best_proven(trees: list[Optimum]) -> Optimum | None:
    """A tree with a full proof, or failing that the best of those proved for their openers."""
    proven = [tree for tree in trees if tree.verdict.proof != Proof.NONE]
    return min(proven, key=lambda t: (t.verdict.proof != Proof.FULL, t.verdict.total), default=None)


def _proven_on_shelf(game: Game, saved_trees: bool) -> Iterator[Optimum]:
    """The best that can be read: a damaged tree that nobody named spoils no comparison."""
    proven = [
        tree
        for tree in shelf(saved_trees)
        if tree.header.game == game.digest and tree.header.proof != Proof.NONE
    ]
    for tree in sorted(proven, key=lambda t: (t.header.proof != Proof.FULL, t.header.mean)):
        with suppress(GuesstreeError):
            yield Optimum(tree.name, verify(load_tree(tree.path)[0]))
            return


def _head_to_head(paths: Mapping[str, Paths]) -> HeadToHead | None:
    first, second = paths
    ours, theirs = (
        pl.DataFrame({"answer": list(games), "guesses": list(map(len, games.values()))})
        for games in paths.values()
    )
    lead = pl.col("lead")
    shared = ours.join(theirs, on="answer").select(
        "answer", lead=pl.col("guesses_right") - pl.col("guesses")
    )
    if shared.is_empty():
        return None
    won, lost, ties = shared.select(
        won=(lead > 0).sum(), lost=(lead < 0).sum(), ties=(lead == 0).sum()
    ).row(0)
    turn = pl.col("answer").rank("ordinal").over("lead")
    widest = shared.filter(lead != 0).sort(-lead.abs(), turn, -lead).head(_MOST_DIFFERENCES)
    differences = [
        Difference(answer, {name: list(games[answer]) for name, games in paths.items()})
        for answer in widest["answer"]
    ]
    return HeadToHead({first: won, second: lost}, ties, differences)
