"""What some options come to once their files are read."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import BadInput, Note, counted
from guesstree.lists.builtin import NAMES, builtin_list, is_builtin, never_shown, reserve_of
from guesstree.rules.game import Game, new_game
from guesstree.rules.modes import parse_mode
from guesstree.rules.words import WordList
from guesstree.setup.options import USED_WEIGHT, Options, Words, as_flags
from guesstree.setup.saved import applicable, load_defaults
from guesstree.trees.referee import verify
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import Stored, header_of, load_tree
from guesstree.trees.tree import Tree


@dataclass(eq=False, repr=False)
class Setup:
    """The lists, the game and the opening that some options stand for."""

    #: With the saved defaults that applied.
    options: Options
    #: The tree that was named or passed.
    stored: Stored | None
    #: The game before any answers are excluded or used, which is the one that trees are kept for.
    whole_game: Game
    game: Game
    excluded: frozenset[str]
    used: frozenset[str]
    #: The words that the player opens with, if any.
    opening: tuple[str, ...]
    accepted_list: WordList | None

    @cached_property
    def accepted(self) -> frozenset[str]:
        """The words that a player may type."""
        listed = self.accepted_list
        if listed is None and self._is_english:
            listed = builtin_list("accepted", self.game.length)
        return self.game.guess_set.union(listed.words if listed else ())

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The accepted words that are never shown or suggested."""
        if self.options.accepted is not None and not is_builtin(self.options.accepted):
            return frozenset()
        return never_shown(self.game.length) - self.game.guess_set

    def lists(self, word: str) -> bool:
        """Whether any list has the word. If not, it may be a slip of the finger."""
        return word in self.game.guess_set or word in self.accepted

    def is_likely(self, word: str) -> bool:
        """Whether the game is on the built-in lists, and `likely` has the word."""
        return self._is_english and word in builtin_list("likely", self.game.length).words

    @property
    def _is_english(self) -> bool:
        """Whether the answers are a built-in list, so that the other built-in lists apply."""
        if not (self.stored or self.options.loaded):
            return self.options.answers is None or is_builtin(self.options.answers)
        try:
            return self.whole_game.answers in (_builtin(n, self.game.length).words for n in NAMES)
        except BadInput:  # nothing is built in at this length
            return False


def set_up(
    options: Options,
    typed: Iterable[str] = (),
    note: Note = lambda _: None,
    answers: str | None = None,
) -> Setup:
    """Unless it is given, the length is that of the words or clues `typed`, or of the lists.

    `answers` is the list to use if no list or tree is given or saved, unless the strategy searches.
    """
    options = options.with_length_of(typed)
    if options.config and (saved := applicable(load_defaults(), options)):
        if flags := as_flags(saved):
            note(f"using the saved defaults {flags}. --no-config ignores them.")
        options = replace(options, **saved)
    has_lists = options.given().keys() & {"answers", "guesses", "accepted", "tree"}
    if answers and not has_lists and options.mover.live:
        options = replace(options, answers=answers)

    loaded = options.loaded if options.tree is None else load_tree(find_tree(options.tree))
    if isinstance(loaded, Tree):
        loaded = Stored(loaded, header_of(verify(loaded)))
    stored, game = (loaded, loaded.tree.game) if isinstance(loaded, Stored) else (None, loaded)
    if game:
        reader = _Reader(note, game.length, game.guesses)
        _check_agreement(options, game, reader)
    else:
        game, reader = _game_of_lists(options, note)

    accepted = None if options.accepted is None else reader.read(options.accepted, "accepted")
    excluded, used = reader.some(options.exclude, "exclude"), reader.some(options.used, "used")
    opening = () if options.opener is None else game.opening(options.opener)
    if options.loss_cost is not None and options.loss_cost <= game.max_guesses:
        raise BadInput(
            f"a loss cost of {options.loss_cost} is no more than a win may cost. "
            f"Give more than the limit of {counted(game.max_guesses, 'guess')}."
        )
    played = game.without(excluded).discounting(used, options.used_weight or USED_WEIGHT)
    return Setup(options, stored, game, played, excluded, used, opening, accepted)


class _Reader(NamedTuple):
    """Reads lists of one length, in the alphabet of the words `beside` them."""

    note: Note
    length: int | None
    beside: tuple[str, ...] = ()

    def read(self, source: Words, option: str) -> WordList:
        if is_builtin(source):
            return _builtin(str(source), self.length or 5)
        if isinstance(source, str | os.PathLike):
            from guesstree.lists.reader import read_list

            may_be_empty = option in ("exclude", "used")  # if no answer has been used yet
            listed = read_list(Path(source), self.length, self.beside, may_be_empty)
        else:
            from guesstree.lists.in_memory import list_of

            listed = list_of(source, option, self.length)
        for message in listed.notes:
            self.note(message)
        return listed

    def some(self, source: Words | None, option: str) -> frozenset[str]:
        """Words that may be none. A string is a file, whatever it is called."""
        if isinstance(source, str | os.PathLike):
            return frozenset(self.read(Path(source), option).words)
        words = [] if source is None else list(source)
        return frozenset(self.read(words, f"{option} words").words if words else ())


def _game_of_lists(options: Options, note: Note) -> tuple[Game, _Reader]:
    """The first list that is the user's own sets the length and the alphabet for the others."""
    answers = "answers" if options.answers is None else options.answers
    guesses = options.guesses
    if guesses is None:
        guesses = "guesses" if is_builtin(answers) else answers
    sources = {"answers": answers, "guesses": guesses}
    first, second = sorted(sources, key=lambda option: is_builtin(sources[option]))
    lists = {first: _Reader(note, options.length).read(sources[first], first)}
    reader = _Reader(note, len(lists[first].words[0]), lists[first].words)
    same = guesses is answers or (isinstance(guesses, str) and guesses == answers)
    lists[second] = lists[first] if same else reader.read(sources[second], second)

    words, is_likely = lists["guesses"].words, isinstance(answers, str) and answers == "likely"
    reserve = reserve_of(lists["answers"], words) if is_likely else ()
    mode = parse_mode(options.mode or "normal")
    return new_game(lists["answers"], words, mode, options.max_guesses or 6, reserve), reader


def _check_agreement(options: Options, game: Game, reader: _Reader) -> None:
    """A tree has its own game, which other options may repeat but not contradict."""
    if options.length not in (None, game.length):
        raise BadInput(
            f"the tree {options.tree} is for words of {game.length} letters, not "
            f"{options.length}. Check the words, or use another tree."
        )
    agrees = {
        "mode": options.mode is None or parse_mode(options.mode) == game.mode,
        "max-guesses": options.max_guesses in (None, game.max_guesses),
        "answers": not options.answers
        or _answers_of(game, reader.read(options.answers, "answers")),
        "guesses": not options.guesses
        or {*reader.read(options.guesses, "guesses").words, *game.answers} == game.guess_set,
    }
    for option, agreed in agrees.items():
        if not agreed:
            raise BadInput(
                f"--{option} contradicts the tree {options.tree} ({game}). Leave one out."
            )


def _answers_of(game: Game, listed: WordList) -> bool:
    """Whether the list has the game's answers, and either no weights or the game's."""
    same_weights = (listed.weights, listed.scale) == (game.weights, game.scale)
    return listed.words == game.answers and (listed.weights is None or same_weights)


def _builtin(name: str, length: int) -> WordList:
    listed = builtin_list(name, length)
    if name != "accepted":
        return listed
    return WordList(tuple(word for word in listed.words if word not in never_shown(length)))
