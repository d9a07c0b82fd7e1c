"""The Python API. Use it as `guesstree.rank` and so on; this module's own name is not public.

Results depend on the arguments and the shipped trees alone, never on a player's saved defaults.
"""

import inspect
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_type_hints

from guesstree.arguments import AnyGame, checked, words_in, wrong_type
from guesstree.engine.splits import Split
from guesstree.engine.strategies import Strategy
from guesstree.errors import BadInput, needs_extra
from guesstree.errors import GuesstreeError as GuesstreeError
from guesstree.errors import NoResult as NoResult
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import DECLARED, Group, Options, Source, WordSource, names_in
from guesstree.play.reports import Advice
from guesstree.play.setup import set_up
from guesstree.rules.alphabet import PLAIN
from guesstree.rules.clues import clue_for
from guesstree.rules.feedback import feedback_named
from guesstree.rules.game import Game
from guesstree.rules.words import split_words
from guesstree.trees import store
from guesstree.trees.shelf import find_tree, load_named
from guesstree.trees.tree import Tree

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from guesstree.building.work import Work
    from guesstree.trees.comparison import Comparison

#: A strategy's name, or a function from a position to a word.
StrategyOrFunction = str | Callable[[Any], str]
#: Words or clues: in a list, or in one string.
WordsOrClues = str | Iterable[str]
#: Files and the names of trees at hand, or trees by name.
TreeSources = Mapping[str, Tree | Source] | Iterable[Source] | Source


def _taking_game_options(function: Callable[..., Game]) -> Callable[..., Game]:
    """Give a function a keyword for each option of a game, in place of its `**options`."""
    signature, types = inspect.signature(function), get_type_hints(Options)
    own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
    keywords = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=WordsOrClues | None if DECLARED[name].repeats else types[name],
        )
        for name in (*names_in(Group.GAME, Group.LETTERS), "boards")
        if name not in signature.parameters
    ]
    function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
    return function


@checked
@_taking_game_options
def load_game(
    answers: WordSource | None = None, guesses: WordSource | None = None, **options: Any
) -> Game:
    """Return a game: its lists and its rules. The options are those of the command line."""
    options |= {name: words_in(options[name], name) for name in options if DECLARED[name].repeats}
    return set_up(Options(answers, guesses, **options), note=_warn).game


@checked
def score(guess: str, answer: str, *, feedback: str | None = None) -> str:
    """Return the pattern that a guess shows for an answer, such as `bbyby`, or by counts `02`."""
    alphabet = PLAIN.admitting([guess, answer])._replace(numeric=False)
    if PLAIN.is_word(PLAIN.fold(answer.strip())):  # then a digit in the guess is a slip
        alphabet = alphabet._replace(symbols="")
    answer = alphabet.parse(answer)
    guess = alphabet.parse(guess, len(answer))
    return clue_for(guess, answer, alphabet, feedback_named(feedback)).spelled


@checked
def read_picture(source: Source | bytes, game: AnyGame | Tree | None = None) -> list[str]:
    """Return the clues in a screenshot, given as a file or its bytes, such as `["slate:bygbb"]`.

    The game's lists settle a doubtful letter. Raise BadInput unless every row is sure.
    """
    from guesstree.files import read_bytes
    from guesstree.reading.pictures import decoding, reader

    options = Options(loaded=game)
    if isinstance(source, bytes):
        return reader.read_picture(source, options).clues()
    content = read_bytes(Path(source), "picture", decoding.MOST_BYTES)
    return reader.read_picture(content, options, os.fspath(source)).clues()


@checked
def advise(
    game: AnyGame | Tree,
    clues: WordsOrClues = (),
    *,
    strategy: StrategyOrFunction | None = None,
    opener: WordsOrClues | None = None,
    loss_cost: int | None = None,
) -> Advice:
    """Return the move after the clues: from a tree while the game is on it, else by a search.

    For a game the tree is the best shipped one, or the one that plays `strategy`. On several boards
    a clue has a pattern for each.
    """
    return _advisor(game, strategy, opener, loss_cost).advise(clues)


@checked
def rank(
    game: AnyGame | Tree,
    clues: WordsOrClues = (),
    *,
    strategy: StrategyOrFunction | None = None,
    top: int = 10,
    loss_cost: int | None = None,
) -> "pl.DataFrame":
    """Return the `top` guesses after the clues, best first, with a row for each one's split."""
    from guesstree.frames import frame_of

    advisor = _advisor(game, strategy, None, loss_cost)
    position = advisor.position(clues)
    if wider := advisor.widened_to(position):
        _warn(f"no answer fits, so the words of the {wider} list are tried instead.")
    splits = advisor.rank(position, top).splits
    return frame_of(splits, type(splits[0]) if splits else Split)


@checked
def review(
    game: AnyGame | Tree,
    guesses: WordsOrClues,
    answer: WordsOrClues | None = None,
    *,
    strategy: StrategyOrFunction | None = None,
    opener: WordsOrClues | None = None,
    loss_cost: int | None = None,
) -> "pl.DataFrame":
    """Return a row for each turn of a game, given its guesses and the answer, or its clues."""
    from guesstree.frames import frame_of
    from guesstree.reading.played import Played
    from guesstree.reviewing.review import review as review_game
    from guesstree.reviewing.turns import Turn

    advisor = _advisor(game, strategy, opener, loss_cost)
    answer = words_in(answer, "answer")
    played = Played([words_in(guesses, "guesses") or ""], answer)
    graded = review_game(advisor, played.clues(advisor), answer=answer, note=_warn)
    return frame_of(graded.turns, Turn)


@checked
def build_tree(
    game: AnyGame | Tree,
    strategy: StrategyOrFunction | None = None,
    *,
    opener: WordsOrClues | None = None,
    loss_cost: int | None = None,
    jobs: int = 1,
) -> Tree:
    """Work a strategy out for every answer. The tree is the same for any number of `jobs`."""
    from guesstree.building import whole

    advisor = _advisor(_game_of(game), strategy, opener, loss_cost)
    whole.check_listed(advisor.game, advisor.setup.opening)
    return whole.build_tree(advisor.game, _to_build(advisor), advisor.setup.opening, _work(jobs))


@checked
def openers(
    game: AnyGame | Tree,
    top: int | None = None,
    only: WordsOrClues | None = None,
    *,
    after: WordsOrClues | None = None,
    strategy: StrategyOrFunction = "optimal",
    loss_cost: int | None = None,
    jobs: int = 1,
) -> "pl.DataFrame":
    """Return a row for each of the `top` openers, or of the words that may follow `after`."""
    import polars as pl

    from guesstree.building.opener_table import rank_openers

    advisor = _advisor(_game_of(game), strategy, after, loss_cost)
    words = list(map(advisor.game.word, split_words([words_in(only, "only") or ""])))
    if (top is not None and top < 1) or (only is not None and not words):
        raise BadInput("that asks for no opener. Give a top of 1 or more, or some words.")
    fixed, work = advisor.setup.opening, _work(jobs)
    return pl.DataFrame(
        rank_openers(advisor.game, _to_build(advisor), top, words, work, fixed).arrow()
    )


@checked
def games(tree: Tree) -> "pl.DataFrame":
    """Return a row for each answer, with the guesses that find it."""
    import polars as pl

    from guesstree.trees.exporting import games_of, games_table

    frame = pl.DataFrame(games_table(tree, games_of(tree)))
    return frame.with_columns(won=pl.col("guesses") <= tree.game.max_guesses)


@checked
def save_tree(tree: Tree, path: Source) -> None:
    """Write the file that `--tree` and `load_tree` read, once the referee has passed the tree."""
    store.save_tree(tree, Path(path))


@checked
def load_tree(source: Source) -> Tree:
    """Return the tree in a file, or a shipped or saved tree by its name."""
    return store.load_tree(find_tree(source)).tree


@checked
def compare(trees: TreeSources | Tree) -> "pl.DataFrame":
    """Return a row of the referee's figures for each tree: files and names, or trees by name."""
    if isinstance(trees, Tree) or (isinstance(trees, Sequence) and Tree in map(type, trees)):
        raise BadInput('a tree in memory has no name. Pass a dict, as in {"mine": tree}.')
    from guesstree.trees.table import comparison_frame

    return comparison_frame(_comparison(trees))


@checked
def plot(trees: TreeSources | Iterable[Tree] | Tree) -> "Figure":
    """Return the chart of `compare`. A tree that has no name goes by its strategy."""
    with needs_extra("plot", "plot"):
        from guesstree.trees.chart import chart

    return chart(_comparison(trees))


def _comparison(trees: Any) -> "Comparison":
    from guesstree.trees.comparison import compare_trees

    if isinstance(trees, Mapping):
        named = {str(n): t if isinstance(t, Tree) else load_tree(t) for n, t in trees.items()}
    else:
        sources = [trees] if isinstance(trees, str | os.PathLike | Tree) else list(trees)
        for source in sources:
            if not isinstance(source, str | os.PathLike | Tree):
                raise wrong_type("trees", source, "trees, their files or their names")
        named = load_named(sources)
    comparison = compare_trees(named, saved_trees=False)
    if warning := comparison.warning():
        _warn(warning)
    return comparison


def _advisor(
    game: AnyGame | Tree,
    strategy: StrategyOrFunction | None,
    opener: WordsOrClues | None,
    loss_cost: int | None,
) -> Advisor:
    words = words_in(opener, "opener")
    options = Options(loaded=game, strategy=strategy, opener=words, loss_cost=loss_cost)
    return advisor_for(set_up(options)) if callable(strategy) else _kept_advisor(options)


@lru_cache(maxsize=8)
def _kept_advisor(options: Options) -> Advisor:
    """Return a cached advisor, so that a loop over many games reads and checks its tree once."""
    return advisor_for(set_up(options))


def _to_build(advisor: Advisor) -> Strategy:
    return advisor.setup.options.strategy_or("entropy")


def _game_of(game: Game | Tree) -> Game:
    return game.game if isinstance(game, Tree) else game


def _work(jobs: int) -> "Work":
    from guesstree.building.work import Work

    if jobs < 1:
        raise BadInput(f"jobs={jobs} leaves nobody to do the work. Give 1 or more.")
    return Work(jobs=jobs)


def _warn(note: str) -> None:
    """Issue a warning that is blamed on the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("guesstree."):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)
