"""The Python API. Use it as `guesstree.rank` and so on; this module's own name is not public.

Results depend on the arguments and the shipped trees alone, never on a player's saved defaults.
"""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from guesstree.advice.advisor import Advisor
from guesstree.advice.options import Options, Setup, Source
from guesstree.advice.reports import Advice
from guesstree.errors import BadInput, quoted
from guesstree.errors import GuesstreeError as GuesstreeError
from guesstree.errors import NoResult as NoResult
from guesstree.ranking.strategies import strategy_named
from guesstree.rules.game import Game
from guesstree.rules.weights import as_integers
from guesstree.rules.words import MOST_WORDS, WordList, capitals, parse_word
from guesstree.trees import store
from guesstree.trees.shelf import find_tree, load_named
from guesstree.trees.tree import Tree

if TYPE_CHECKING:
    import polars as pl

#: A file, the name of a built-in list, the words themselves, or words with their weights.
Words = Source | Iterable[str] | Mapping[str, float]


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
    setup = Setup(
        Options(
            answers=_source(answers, "answers", length, notes),
            guesses=_source(guesses, "guesses", length, notes),
            length=length,
            mode=mode,
            max_guesses=max_guesses,
        )
    )
    for note in (*notes, *setup.notes):
        warnings.warn(note, stacklevel=2)
    return setup.game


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

    ranking = _advisor(game, strategy).rank(clues, top)
    if ranking.widened_to:
        warnings.warn(f"no answer fits: widened to the {ranking.widened_to} list.", stacklevel=2)
    schema: dict[str, Any] = {
        "word": str,
        "rank": int,
        "bits": float,
        "groups": int,
        "largest": int,
        "singles": int,
        "words_left": float,
        "possible": bool,
        "sizes": pl.List(pl.Int64),
    }
    return pl.DataFrame([split.as_json() for split in ranking.splits], schema)


def build_tree(
    game: Game, strategy: str = "entropy", *, opener: str | None = None, jobs: int = 1
) -> Tree:
    """The strategy worked out for every answer, the same for any number of `jobs`."""
    from guesstree.search.work import Work
    from guesstree.trees import build

    if jobs < 1:
        raise BadInput(f"jobs={jobs} leaves nobody to do the work. Give 1 or more.")
    if opener is not None:
        opener = parse_word(opener, game.length, game.dotless)
        build.check_opener(game, opener)
    return build.build_tree(game, strategy_named(strategy), opener, Work(jobs=jobs))


def save_tree(tree: Tree, path: Source) -> None:
    """Write the file that `--tree` and `load_tree` read, once the referee has passed the tree."""
    store.save_tree(tree, Path(path))


def load_tree(source: Source) -> Tree:
    """The tree in a file, or a shipped or saved tree by its name."""
    return store.load_tree(find_tree(source))[0]


def compare(trees: Mapping[str, Tree | Source] | Iterable[Source]) -> "pl.DataFrame":
    """A row of the referee's figures for each tree: files and names, or trees by name."""
    from guesstree.trees.compare import compare_trees

    if isinstance(trees, Mapping):
        named = {name: t if isinstance(t, Tree) else load_tree(t) for name, t in trees.items()}
    else:
        sources = [trees] if isinstance(trees, str | os.PathLike | Tree) else list(trees)
        if any(isinstance(source, Tree) for source in sources):
            raise BadInput('a tree in memory has no name. Pass a dict, as in {"mine": tree}.')
        named = load_named(sources)
    comparison = compare_trees(named, saved_trees=False)
    if comparison.warning:
        warnings.warn(comparison.warning, stacklevel=2)
    return comparison.frame()


@lru_cache(maxsize=8)
def _advisor(game: Game | Tree, strategy: str | None) -> Advisor:
    """Kept, so that a loop over many games reads and checks its tree once."""
    if not isinstance(game, Game | Tree):
        raise BadInput(f"{quoted(game)} is not a game or a tree. Use load_game or load_tree.")
    return Advisor(Options(loaded=game, strategy=strategy), saved_trees=False)


def _source(
    words: Words | None, name: str, length: int | None, notes: list[str]
) -> Source | WordList | None:
    """Files and names as they are; words in memory checked, and taken for nothing but words."""
    if words is None or isinstance(words, str | os.PathLike):
        return words
    given = list(words)
    if not 0 < len(given) <= MOST_WORDS:
        raise BadInput(f"the {name} are {len(given):,} words. Give 1 to {MOST_WORDS:,}.")
    if others := [item for item in given if not isinstance(item, str)]:
        raise BadInput(f"{quoted(others[0])} among the {name} is not a string. Give words.")
    dotless = any("ı" in word for word in given)
    length = length or len(parse_word(given[0]))
    spelled = [parse_word(word, length, dotless) for word in given]
    if not isinstance(words, Mapping):
        return WordList(tuple(sorted(set(spelled))))
    weight = dict.fromkeys(sorted(spelled), Fraction())
    for word, key in zip(spelled, given, strict=True):
        weight[word] += _exact(words[key], word)
    return WordList(tuple(weight), *as_integers(list(weight.values()), f"the {name}", notes))


def _exact(weight: Any, word: str) -> Fraction:
    """A weight as it is written, so that 0.1 is a tenth."""
    try:
        if 0 < weight < math.inf:
            return Fraction(int(weight) if isinstance(weight, Integral) else repr(float(weight)))
    except (TypeError, ArithmeticError):
        pass
    raise BadInput(f"{capitals(word)} has the weight {quoted(weight)}. Give a number above zero.")
