"""Trees side by side. The referee plays the games, and polars compares them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl

from guesstree.errors import BadInput, GuesstreeError
from guesstree.reply import Reply
from guesstree.rules.game import Game
from guesstree.trees.referee import NamedVerdict, Paths, examine, verify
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

#: Those after the distribution.
_LATER_COLUMNS = {"max_guesses": pl.Int64(), "weighted": pl.Boolean(), "lost_share": pl.Float64()}


class Entry(NamedVerdict):
    """A tree in a comparison."""

    optimum: NamedVerdict | None
    """The best proven tree at hand for its game. The proof may cover only that tree's opener."""

    @property
    def game(self) -> str:
        return describe_axis([self])

    @property
    def excess(self) -> float | None:
        """The share by which the total exceeds the optimum's: 0.01 for 1% more guesses."""
        return self.total / self.optimum.total - 1 if self.optimum else None


class Difference(Reply):
    answer: str
    paths: dict[str, list[str]]
    """Each tree's guesses, by its name."""


class HeadToHead(Reply):
    """Two trees on the answers that they share."""

    wins: dict[str, int]
    """On how many answers each tree, by its name, takes fewer guesses than the other."""
    ties: int
    differences: list[Difference]
    """The widest first, and among equals each tree's wins in turn."""


class Comparison(Reply):
    trees: list[Entry]
    head_to_head: HeadToHead | None
    """Only for two trees that share an answer."""

    @property
    def same_game(self) -> bool:
        return len({entry.tree.game for entry in self.trees}) == 1

    def by_axis(self) -> list[list[Entry]]:
        """The trees whose figures compare: those for games that differ at most in their limit."""
        axes: dict[Game, list[Entry]] = {}
        for entry in self.trees:
            axes.setdefault(replace(entry.tree.game, max_guesses=1), []).append(entry)
        return list(axes.values())

    def warning(self) -> str | None:
        if (games := len(self.by_axis())) == 1:
            return None
        return (
            f"these trees are for {games} different games. "
            "Their figures compare only within a game."
        )

    def frame(self) -> pl.DataFrame:
        """A row for each tree. `in_3` counts the answers that take three guesses."""
        counts = range(1, max(entry.worst for entry in self.trees) + 1)
        rows = [
            entry.as_json()
            | {"optimum": entry.optimum and entry.optimum.name}
            | {"optimum_proof": entry.optimum and entry.optimum.proof.value}
            | {f"in_{count}": entry.distribution.get(count, 0) for count in counts}
            for entry in self.trees
        ]
        schema = {**_COLUMNS, **{f"in_{count}": pl.Int64() for count in counts}}
        if any(entry.tree.game.scale > 1 for entry in self.trees):
            schema["total"] = pl.Float64()
        return pl.DataFrame(rows, schema | _LATER_COLUMNS)


def compare_trees(trees: Mapping[str, Tree], saved_trees: bool = True) -> Comparison:
    """Replay the named trees, and measure each against a proven tree given or on the shelf."""
    if not trees:
        raise BadInput("there is no tree to compare. Give one or more.")
    verdicts, paths = [], {}
    for name, tree in trees.items():
        verdict, paths[name] = examine(tree)
        verdicts.append(NamedVerdict(**vars(verdict), name=name))
    optima = {}
    for game in {tree.game for tree in trees.values()}:
        given = [verdict for verdict in verdicts if verdict.tree.game == game]
        optima[game] = _best_proven([*given, *_proven_on_shelf(game, saved_trees)])
    entries = [Entry(**vars(verdict), optimum=optima[verdict.tree.game]) for verdict in verdicts]
    return Comparison(entries, _head_to_head(paths) if len(trees) == 2 else None)


def limits_of(entries: Sequence[Entry]) -> list[int]:
    return sorted({entry.max_guesses for entry in entries})


def describe_axis(entries: Sequence[Entry]) -> str:
    """The trees' game, with each of their limits."""
    game, limits = entries[0].tree.game, " or ".join(map(str, limits_of(entries)))
    guesses = "1 guess" if limits == "1" else f"{limits} guesses"
    return f"{game.length} letters, {str(game).rpartition(', ')[0]}, {guesses} at most"


def _best_proven(verdicts: list[NamedVerdict]) -> NamedVerdict | None:
    """A tree with a full proof, or failing that the best of those proved for their openers."""
    proven = [verdict for verdict in verdicts if verdict.tree.claims_least_total]
    return min(proven, key=lambda v: (v.proof != Proof.FULL, v.total), default=None)


def _proven_on_shelf(game: Game, saved_trees: bool) -> Iterator[NamedVerdict]:
    """The best that can be read: a damaged tree that nobody named spoils no comparison."""
    proven = [
        tree
        for tree in shelf(saved_trees)
        if tree.header.game == game.digest and tree.header.proof != Proof.NONE
    ]
    for name, path, *_ in sorted(
        proven, key=lambda t: (t.header.proof != Proof.FULL, t.header.mean)
    ):
        with suppress(GuesstreeError):
            if (tree := load_tree(path).tree).claims_least_total:
                yield NamedVerdict(**vars(verify(tree)), name=name)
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
