"""A request chooses among the games and trees on offer by name, and never names a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from guesstree.errors import BadInput, unknown
from guesstree.lists.builtin import is_english, numbers_like
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.played import Played
from guesstree.play.setup import set_up
from guesstree.rules.boards import Shown
from guesstree.rules.modes import parse_mode
from guesstree.rules.words import split_words
from guesstree.trees.store import shared_tree
from guesstree.trees.tree import Tree
from guesstree.web.fields import NextFields
from guesstree.web.offer import ANSWER_LISTS, built_in_games, edition_of, offer_of
from guesstree.web.quotas import CACHED_GAMES, check_count
from guesstree.web.served import Served


class Catalogue:
    """The catalogue reads each tree once, so a file that changes later changes no reply."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._stored = {name: shared_tree(path) for name, path in paths.items()}
        self.trees = {name: stored.tree for name, stored in self._stored.items()}
        self._served = lru_cache(CACHED_GAMES)(self._serve)
        self.offer = offer_of(self.trees, built_in_games(), edition_of(paths))

    def tree(self, name: str) -> Tree:
        if name not in self.trees:
            raise unknown("tree", name, self.trees, option="tree")
        return self.trees[name]

    def game(self, options: Options, typed: Sequence[str] = ()) -> Served:
        """Return the game that a request asks for. The length defaults to that of a typed word."""
        if not options.names_lists:
            options = replace(options, answers=numbers_like([*typed, options.opener or ""]))
        return self._served(options.fitted_to(typed))

    def suited_to(self, played: Played, usual: Options) -> Options:
        """Return options that leave a game's puzzle open, and keep the usual list if it suits."""
        first = split_words(played.guesses)[0].partition(":")[0]
        options = Options(usual.answers, tree=usual.tree)
        if usual.tree is None:
            is_for_words = is_english(usual.answers) and not numbers_like([first])
            return options if is_for_words else Options()
        game = self.tree(str(usual.tree)).game
        has_length = len(game.alphabet.letters(game.alphabet.fold(first))) == game.length
        return options if has_length or not first.isascii() else Options()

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
            raise unknown("list", options.answers, ANSWER_LISTS, option="answers")
        return Served(advisor_for(set_up(options, for_player=True)))
