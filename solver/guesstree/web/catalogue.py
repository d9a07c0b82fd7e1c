"""A request chooses among the games and trees on offer by name, and never names a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.errors import BadInput, unknown
from guesstree.lists.builtin import is_english, numbers_like
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reading.played import Played
from guesstree.rules.modes import parse_mode
from guesstree.rules.words import split_words
from guesstree.trees.store import Stored, shared_tree
from guesstree.trees.tree import Tree
from guesstree.web.offer import SERVED_LISTS, Offer, built_in_games, offer_of
from guesstree.web.quotas import CACHED_GAMES, CACHED_PERSONAL_GAMES, check_codes
from guesstree.web.served import Served
from guesstree.web.tokens import Tokens


class Catalogue:
    """The catalogue reads each tree once, so a file that changes later changes no reply."""

    def __init__(
        self,
        paths: Mapping[str, Path],
        secret: bytes = b"",
        limit: Limit = NO_LIMIT,
        built_in: bool = True,
    ) -> None:
        """Offer these trees by name and, with `built_in`, the lists. Every search obeys `limit`."""
        self.tokens = Tokens(secret)
        self._paths, self._limit, self._built_in = paths, limit, built_in
        self._stored = cache(self._read)
        # Games with someone's own words are kept apart, or a stream of them would oust the rest.
        self._shared = lru_cache(CACHED_GAMES)(self._serve)
        self._personal = lru_cache(CACHED_PERSONAL_GAMES)(self._serve)

    @cached_property
    def offer(self) -> Offer:
        """What a request may name. Finding that out reads every tree."""
        games = built_in_games() if self._built_in else {}
        return offer_of(self.trees(), self._paths, games)

    def trees(self) -> dict[str, Tree]:
        return {name: self.tree(name) for name in self._paths}

    def tree(self, name: str) -> Tree:
        return self._stored(name).tree

    def game(self, options: Options, typed: Sequence[str] = ()) -> Served:
        """Return the game that a request asks for. The length defaults to that of a typed word."""
        if not (options.names_lists or self._built_in):
            options = replace(options, tree=next(iter(self._paths)))
        elif not (options.names_lists or options.puzzle):
            options = replace(options, answers=numbers_like([*typed, options.opener or ""]))
        served = self._personal if options.used or options.exclude else self._shared
        return served(options.fitted_to(typed))

    def suited_to(self, played: Played, usual: Options) -> Options:
        """Return options that leave a game's puzzle open, and keep the usual list if it suits."""
        first = "".join(split_words(played.guesses)[:1]).partition(":")[0]
        options = Options(usual.answers, tree=usual.tree)
        if usual.tree is None:
            is_for_words = is_english(usual.answers) and not numbers_like([first])
            return options if is_for_words else Options()
        game = self.tree(str(usual.tree)).game
        has_length = len(game.alphabet.letters(game.alphabet.fold(first))) == game.length
        return options if has_length or not (first.isascii() and self._built_in) else Options()

    def _read(self, name: str) -> Stored:
        if name not in self._paths:
            raise unknown("tree", name, self._paths, option="tree")
        return shared_tree(self._paths[name])

    def _serve(self, options: Options) -> Served:
        return Served(partial(self._advisor, options))

    def _advisor(self, options: Options) -> Advisor:
        if options.tree is not None:
            name = str(options.tree)
            game, mode = self.tree(name).game, options.mode and parse_mode(options.mode)
            agrees = options.length in (None, game.length) and mode in (None, game.mode)
            agrees &= options.feedback is None or options.rule == game.feedback
            if not agrees or options.answers is not None:
                raise BadInput(
                    f"the tree {name} carries its own game ({game}). "
                    "Leave out puzzle, feedback, length, mode and answers."
                )
            options = replace(options, tree=None, loaded=self._stored(name))
        elif not self._built_in:
            raise BadInput("only trees are on offer here.", "Give {tree}.", option="answers")
        elif options.answers not in (None, *SERVED_LISTS):
            raise unknown("list", options.answers, SERVED_LISTS, option="answers")
        check_codes(options)
        return advisor_for(set_up(options, for_player=True), self._limit)
