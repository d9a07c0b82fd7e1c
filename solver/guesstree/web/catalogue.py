"""The games and trees on offer. A request chooses among them by name, and never names a file."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from guesstree.advice.guide import guide_to
from guesstree.errors import BadInput, unknown
from guesstree.lists.builtin import lengths_of
from guesstree.planning.strategies import STRATEGIES
from guesstree.reply import Reply
from guesstree.rules.alphabet import runs_from_right
from guesstree.rules.boards import Shown
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode, parse_mode
from guesstree.setup.options import Options
from guesstree.setup.resolve import set_up
from guesstree.trees.shelf import find_tree, shelf
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Tree
from guesstree.web.fields import ANSWER_LISTS, NextFields
from guesstree.web.quotas import CACHED_GAMES, check_count
from guesstree.web.served import Served


class StrategyOnOffer(Reply):
    name: str
    summary: str
    live: bool
    """If not, its moves come only from trees."""


class Reading(Reply):
    """How typed words fill tiles: the options of these names, and the direction."""

    tiles: str
    ignore_accents: bool
    own_letters: tuple[str, ...]
    first_letter: str
    right_to_left: bool


class GameOnOffer(Reply):
    name: str
    length: int
    mode: str
    max_guesses: int
    alphabet: list[str]
    reading: Reading


class TreeOnOffer(GameOnOffer):
    shipped: bool


class Offer(Reply):
    """What each field of a game may be."""

    strategies: list[StrategyOnOffer]
    trees: list[TreeOnOffer]
    lists: list[GameOnOffer]
    """Each list of `answers`, at each length that it has."""
    lengths: tuple[int, ...] = (5, 6)
    modes: tuple[str, ...] = tuple(Mode)
    answers: tuple[str, ...] = ANSWER_LISTS


def name_trees(sources: Iterable[str]) -> dict[str, Path]:
    """The files of these TREE arguments and then of the shipped trees, each named by its stem."""
    paths: dict[str, Path] = {}
    for path in (*map(find_tree, sources), *_shipped().values()):
        if not paths.setdefault(path.stem, path).samefile(path):
            raise BadInput(f"two trees would be named {path.stem}. Rename {paths[path.stem]}.")
    return paths


def _shipped() -> dict[str, Path]:
    return {tree.name: tree.path for tree in shelf(saved_trees=False)}


def on_offer(name: str, game: Game) -> GameOnOffer:
    reading = Reading(*game.alphabet[:4], runs_from_right(game.answers[0]))
    return GameOnOffer(
        name, game.length, game.mode, game.max_guesses, sorted(game.letters), reading
    )


class Catalogue:
    """Reads each tree once, so a file that changes later changes no reply."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._stored = {name: load_tree(path) for name, path in paths.items()}
        self.trees = {name: stored.tree for name, stored in self._stored.items()}
        self._served = lru_cache(CACHED_GAMES)(self._serve)
        self.offer = Offer(
            [StrategyOnOffer(each.name, each.summary, each.live) for each in STRATEGIES.values()],
            [
                TreeOnOffer(**vars(on_offer(name, tree.game)), shipped=name in _shipped())
                for name, tree in self.trees.items()
            ],
            [
                on_offer(name, set_up(Options(name, length=length)).game)
                for name in ANSWER_LISTS
                for length in lengths_of(name)
            ],
        )

    def tree(self, name: str) -> Tree:
        if name not in self.trees:
            raise unknown("tree", name, self.trees)
        return self.trees[name]

    def game(self, options: Options, typed: Iterable[str] = ()) -> Served:
        """The game that a request asks for. Unless given, the length is that of a typed word."""
        return self._served(options.fitted_to(typed))

    def game_and_clues(
        self, fields: NextFields, words: Iterable[str] = ()
    ) -> tuple[Served, tuple[Shown, ...]]:
        served = self.game(fields.options(), [*fields.clue, *words])
        clues = served.advisor.clues(fields.clue)
        check_count(clues, "clues", served.advisor.game.boards)
        return served, clues

    def _serve(self, options: Options) -> Served:
        if options.tree is not None:
            name = str(options.tree)
            game, mode = self.tree(name).game, options.mode and parse_mode(options.mode)
            agrees = options.length in (None, game.length) and mode in (None, game.mode)
            if not agrees or options.answers is not None:
                raise BadInput(
                    f"the tree {name} carries its own game ({game}). "
                    "Leave out length, mode and answers."
                )
            options = replace(options, tree=None, loaded=self._stored[name])
        elif options.answers not in (None, *ANSWER_LISTS):
            raise unknown("list", options.answers, ANSWER_LISTS)
        return Served(guide_to(set_up(options), hurried=lambda _: None))
