"""The Python API. Use it as `guesstree.rank` and so on; this module's own name is not public.

Results depend on the arguments and the shipped trees alone, never on a player's saved defaults.
"""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from guesstree.advice.advisor import Advisor
from guesstree.advice.reports import Advice
from guesstree.errors import BadInput, quoted
from guesstree.errors import GuesstreeError as GuesstreeError
from guesstree.errors import NoResult as NoResult
from guesstree.planning.strategies import strategy_named
from guesstree.ranking.split import Split
from guesstree.reply import json_names, type_of
from guesstree.rules.game import Game
from guesstree.setup.options import Options, Source, Words
from guesstree.setup.resolve import set_up
from guesstree.trees import store
from guesstree.trees.shelf import find_tree, load_named
from guesstree.trees.tree import Tree

if TYPE_CHECKING:
    import polars as pl


def load_game(
    answers: Words | None = None,
    guesses: Words | None = None,
    *,
    length: int | None = None,
    mode: str = "normal",
    max_guesses: int = 6,
) -> Game:
    """The lists and the rules. The defaults are those of the command line."""
    notes: list[str] = []
    options = Options(answers, guesses, length=length, mode=mode, max_guesses=max_guesses)
    game = set_up(options, note=notes.append).game
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return game


def advise(
    game: Game | Tree, clues: str | Iterable[str] = (), *, strategy: str | None = None
) -> Advice:
    """The move to play after the clues: from a tree while the game is on it, else live.

    For a game the tree is the best shipped one, or the one that plays `strategy`.
    """
    return _advisor(game, strategy).advise(clues)


def rank(
    game: Game | Tree, clues: str | Iterable[str] = (), *, strategy: str = "entropy", top: int = 10
) -> "pl.DataFrame":
    """The `top` guesses after the clues, best first, with a row for each one's split."""
    import polars as pl

    advisor = _advisor(game, strategy)
    position = advisor.position(clues)
    if wider := advisor.widened_to(position):
        warnings.warn(f"no answer fits: widened to the {wider} list.", stacklevel=2)
    schema = {name: type_of(Split, own) for name, own in json_names(Split).items()}
    return pl.DataFrame([split.as_json() for split in advisor.rank(position, top).splits], schema)


def build_tree(
    game: Game, strategy: str = "entropy", *, opener: str | None = None, jobs: int = 1
) -> Tree:
    """The strategy worked out for every answer, the same for any number of `jobs`."""
    from guesstree.building import whole
    from guesstree.jobs.work import Work

    if jobs < 1:
        raise BadInput(f"jobs={jobs} leaves nobody to do the work. Give 1 or more.")
    if opener is not None:
        opener = game.word(opener)
        whole.check_opener(game, opener)
    return whole.build_tree(game, strategy_named(strategy), opener, Work(jobs=jobs))


def save_tree(tree: Tree, path: Source) -> None:
    """Write the file that `--tree` and `load_tree` read, once the referee has passed the tree."""
    store.save_tree(tree, Path(path))


def load_tree(source: Source) -> Tree:
    """The tree in a file, or a shipped or saved tree by its name."""
    return store.load_tree(find_tree(source)).tree


def compare(trees: Mapping[str, Tree | Source] | Iterable[Source]) -> "pl.DataFrame":
    """A row of the referee's figures for each tree: files and names, or trees by name."""
    from guesstree.trees.comparison import compare_trees

    if isinstance(trees, Mapping):
        named = {name: t if isinstance(t, Tree) else load_tree(t) for name, t in trees.items()}
    else:
        sources = [trees] if isinstance(trees, str | os.PathLike | Tree) else list(trees)
        if any(isinstance(source, Tree) for source in sources):
            raise BadInput('a tree in memory has no name. Pass a dict, as in {"mine": tree}.')
        named = load_named(sources)
    comparison = compare_trees(named, saved_trees=False)
    if warning := comparison.warning():
        warnings.warn(warning, stacklevel=2)
    return comparison.frame()


@lru_cache(maxsize=8)
def _advisor(game: Game | Tree, strategy: str | None) -> Advisor:
    """Kept, so that a loop over many games reads and checks its tree once."""
    if not isinstance(game, Game | Tree):
        raise BadInput(f"{quoted(game)} is not a game or a tree. Use load_game or load_tree.")
    return Advisor(set_up(Options(loaded=game, strategy=strategy)))
