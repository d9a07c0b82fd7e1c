"""Describe what the page may choose from, for both the service and the static site."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from guesstree import __version__
from guesstree.engine.strategies import STRATEGIES
from guesstree.errors import BadInput
from guesstree.lists.builtin import CODES, NUMBERS, lengths_of
from guesstree.play.options import Options
from guesstree.play.puzzles import PUZZLES
from guesstree.play.setup import set_up
from guesstree.reply import Reply
from guesstree.rules.alphabet import READING, runs_from_right
from guesstree.rules.feedback import FEEDBACKS, Feedback
from guesstree.rules.feedback.rule import MarksEachTile
from guesstree.rules.game import Game, digest
from guesstree.rules.modes import Mode
from guesstree.trees.shelf import find_tree, shelf
from guesstree.trees.tree import Tree

#: The lists of answers that ship, and with the codes, all those that a request may name.
ANSWER_LISTS = ("answers", "likely", *NUMBERS)
SERVED_LISTS = (*ANSWER_LISTS, *CODES)


class StrategyOnOffer(Reply):
    name: str
    summary: str
    live: bool
    """Whether the service works out this strategy's moves. If not, they come only from trees."""


class Reading(Reply):
    """How typed words fill tiles: the options of these names, and the direction."""

    tiles: str
    ignore_accents: bool
    own_letters: tuple[str, ...]
    count_as: dict[str, str]
    first_letter: str
    right_to_left: bool


class GameOnOffer(Reply):
    name: str
    length: int
    mode: str
    max_guesses: int
    alphabet: list[str]
    reading: Reading
    feedback: str


class PuzzleOnOffer(GameOnOffer):
    """A puzzle. Its `max_guesses` are those on one board, against a hidden word."""

    title: str
    answers: str | None
    """Its own list. Null if it takes the usual one."""
    boards: int
    adversary: bool


class MarkOnOffer(Reply):
    letter: str
    name: str
    hue: str
    sign: str


class FeedbackOnOffer(Reply):
    name: str
    noun: str
    """What its patterns are called, such as `colours`."""
    marks: list[MarkOnOffer]
    """What it can say of a tile. The last is for the right letter in the right place."""
    by_tile: bool
    """Whether a pattern has a mark for each tile. If not, it counts the marks that have a sign."""
    modes: list[str]


class TreeOnOffer(GameOnOffer):
    shipped: bool
    digest: str
    """The digest of the tree's game, which is equal just for trees of the same game."""
    edition: str
    """It changes whenever the tree's file does."""


class Offer(Reply):
    """What each field of a game may be."""

    strategies: list[StrategyOnOffer]
    trees: list[TreeOnOffer]
    lists: list[GameOnOffer]
    """Each list of `answers`, at each length that it has."""
    puzzles: list[PuzzleOnOffer]
    feedbacks: list[FeedbackOnOffer]
    edition: str
    """It changes whenever a tree does. Every reply has it in the header `Guesstree-Edition`."""
    lengths: tuple[int, ...] = (5, 6)
    modes: tuple[str, ...] = tuple(Mode)
    answers: tuple[str, ...] = ANSWER_LISTS


def name_trees(sources: Iterable[str], shipped: bool = True) -> dict[str, Path]:
    """Return the files of these TREE arguments and then of the shipped trees, by their stems."""
    paths: dict[str, Path] = {}
    for path in (*map(find_tree, sources), *(_shipped().values() if shipped else ())):
        if not paths.setdefault(path.stem, path).samefile(path):
            raise BadInput(f"two trees would be named {path.stem}. Rename {paths[path.stem]}.")
    return paths


def _shipped() -> dict[str, Path]:
    return {tree.name: tree.path for tree in shelf(saved_trees=False)}


def _on_offer(name: str, game: Game) -> GameOnOffer:
    options = {name: getattr(game.alphabet, name) for name in READING}
    options["count_as"] = dict(game.alphabet.count_as)
    reading = Reading(**options, right_to_left=runs_from_right(game.answers[0]))
    rules = game.length, game.mode, game.max_guesses
    return GameOnOffer(name, *rules, sorted(game.letters), reading, game.feedback.name)


def _puzzle_on_offer(name: str, games: Mapping[tuple[str, int], Game]) -> PuzzleOnOffer:
    puzzle = PUZZLES[name]
    listed = games.get((puzzle.answers or "answers", puzzle.length))
    game = _on_offer(name, listed or set_up(Options(puzzle=name)).game)
    return PuzzleOnOffer(
        **vars(replace(game, feedback=puzzle.feedback.name, max_guesses=puzzle.max_guesses)),
        title=puzzle.title,
        answers=puzzle.answers,
        boards=puzzle.boards or 1,
        adversary=bool(puzzle.adversary),
    )


def _feedback_on_offer(rule: Feedback) -> FeedbackOnOffer:
    marks = [MarkOnOffer(mark.letter, mark.name, mark.hue, mark.sign) for mark in rule.marks]
    modes = [str(mode) for mode in Mode if mode != Mode.HARD or rule.reveals_traits]
    return FeedbackOnOffer(rule.name, rule.noun, marks, isinstance(rule, MarksEachTile), modes)


def built_in_games() -> dict[tuple[str, int], Game]:
    """Return the built-in games, by the name of the list and the length."""
    named = ((name, length) for name in ANSWER_LISTS for length in lengths_of(name))
    return {(name, n): set_up(Options(name, length=n)).game for name, n in named}


def offer_of(
    trees: Mapping[str, Tree], paths: Mapping[str, Path], games: Mapping[tuple[str, int], Game]
) -> Offer:
    """Describe these trees, which were read from `paths`, and these built-in games."""
    shipped = _shipped()
    contents = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in paths.items()}
    return Offer(
        [StrategyOnOffer(each.name, each.summary, each.live) for each in STRATEGIES.values()],
        [
            TreeOnOffer(
                **vars(_on_offer(name, tree.game)),
                shipped=name in shipped,
                digest=tree.game.digest,
                edition=contents[name][:12],
            )
            for name, tree in trees.items()
        ],
        [_on_offer(name, game) for (name, _), game in games.items()],
        [_puzzle_on_offer(name, games) for name in PUZZLES if games],
        list(map(_feedback_on_offer, FEEDBACKS.values())),
        digest([__version__], contents, contents.values())[:12],
        answers=ANSWER_LISTS if games else (),
    )
