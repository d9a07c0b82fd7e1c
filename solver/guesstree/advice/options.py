"""The options that choose a game and a strategy, and the lists that they stand for."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from guesstree.errors import BadInput
from guesstree.files import read_bytes
from guesstree.ranking.strategies import Strategy, strategy_named
from guesstree.rules.builtin import NAMES, builtin_list, never_shown
from guesstree.rules.game import Game, new_game
from guesstree.rules.modes import parse_mode
from guesstree.rules.words import LENGTHS, WordList, parse_word
from guesstree.trees.referee import verify
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import Header, header_of, load_tree
from guesstree.trees.tree import Tree

#: A file, or as a string the name of a built-in list or of a tree at hand.
Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Options:
    """As the command line has them. None means not given."""

    answers: Source | WordList | None = None
    guesses: Source | WordList | None = None
    accepted: Source | None = None
    exclude: Source | None = None
    length: int | None = None
    mode: str | None = None
    max_guesses: int | None = None
    strategy: str | None = None
    opener: str | None = None
    tree: Source | None = None
    bonus: float | None = None
    width: int | None = None
    #: From Python only: a game or tree in memory, which stands for its lists and mode.
    loaded: Game | Tree | None = None

    def strategy_or(self, default: str) -> Strategy:
        return strategy_named(self.strategy or default, self.bonus, self.width)


class Setup:
    """What some options come to once their files are read."""

    def __init__(self, options: Options) -> None:
        _check_ranges(options)
        self.options = options
        #: What the list reader left out or assumed, for the user to see.
        self.notes: list[str] = []
        self._length = options.length
        #: The tree that `--tree` names.
        self.tree: tuple[Tree, Header] | None = None
        if options.tree is not None:
            self.tree = load_tree(find_tree(options.tree))
        elif isinstance(options.loaded, Tree):
            self.tree = options.loaded, header_of(options.loaded, verify(options.loaded))
        #: The game that a tree or the caller brings, in place of lists to read.
        self._ready = self.tree[0].game if self.tree else options.loaded
        #: The first words at hand, in whose alphabet the later lists are read.
        self._beside = self._ready.guesses if isinstance(self._ready, Game) else ()
        #: The game before any answers are excluded, which is the one that trees are kept for.
        self.whole_game = (
            self._agreed(self._ready) if isinstance(self._ready, Game) else self._game_of_lists()
        )
        self._accepted = None if options.accepted is None else self._read(options.accepted)
        self.excluded = self._read_exclusions()
        self.game = self.whole_game.without(self.excluded)
        self.opener = None if options.opener is None else self.word(options.opener)

    def word(self, text: str) -> str:
        """A typed word in this game's spelling. It need not be in any list."""
        return parse_word(text, self.game.length, self.game.dotless)

    @cached_property
    def accepted(self) -> frozenset[str]:
        """The words that a player may type."""
        listed = self._accepted
        if listed is None and self._is_english:
            listed = builtin_list("accepted", self.game.length)
        return frozenset(self.game.guesses).union(listed.words if listed else ())

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The accepted words that are never shown or suggested."""
        if self.options.accepted is not None and self.options.accepted not in NAMES:
            return frozenset()
        return never_shown(self.game.length) - set(self.game.guesses)

    @property
    def _is_english(self) -> bool:
        """Whether the answers are a built-in list, so that the other built-in lists apply."""
        if self._ready is None:
            return self.options.answers in (None, *NAMES)
        try:
            lists = (self._builtin(name).words for name in NAMES)
            return self.whole_game.answers in lists
        except BadInput:  # nothing is built in at this length
            return False

    def _game_of_lists(self) -> Game:
        options = self.options
        sources = [options.answers or "answers", options.guesses]
        if options.guesses is None:
            sources[1] = "guesses" if sources[0] in NAMES else sources[0]
        # Files first: where no length is given, theirs picks the built-in lists.
        in_turn = sorted(dict.fromkeys(filter(None, sources)), key=lambda source: source in NAMES)
        lists = {source: self._read(source) for source in in_turn}
        answers, guesses = (lists[source] for source in sources if source)
        reserve = set(answers.words).difference(guesses.words) if sources[0] == "likely" else ()
        mode = parse_mode(options.mode or "normal")
        return new_game(answers, guesses.words, mode, options.max_guesses or 6, reserve)

    def _agreed(self, game: Game) -> Game:
        """A tree's own game, which other options may repeat but not contradict."""
        options, self._length = self.options, game.length
        agrees = {
            "length": options.length in (None, game.length),
            "mode": options.mode is None or parse_mode(options.mode) == game.mode,
            "max-guesses": options.max_guesses in (None, game.max_guesses),
            "answers": not options.answers or _are_answers_of(game, self._read(options.answers)),
            "guesses": not options.guesses
            or {*self._read(options.guesses).words, *game.answers} == set(game.guesses),
        }
        if not agrees["length"]:
            raise BadInput(
                f"the tree {options.tree} is for words of {game.length} letters, not "
                f"{options.length}. Check the words, or use another tree."
            )
        for option, agreed in agrees.items():
            if not agreed:
                raise BadInput(
                    f"--{option} contradicts the tree {options.tree} ({game}). Leave one out."
                )
        return game

    def _read_exclusions(self) -> frozenset[str]:
        if self.options.exclude is None:
            return frozenset()
        from guesstree.rules.text import decode
        from guesstree.rules.wordlist import MOST_BYTES, parse_list

        path = Path(self.options.exclude)
        text = decode(read_bytes(path, "exclusion list", MOST_BYTES), str(path), self.notes)
        if all(line.lstrip()[:1] in ("", "#") for line in text.splitlines()):
            return frozenset()  # no answer has been used yet
        listed = parse_list(text, str(path), self.whole_game.length, self._beside)
        self.notes += listed.notes
        return frozenset(listed.words)

    def _read(self, source: Source | WordList) -> WordList:
        if isinstance(source, str) and source in NAMES:
            return self._builtin(source)
        from guesstree.rules.wordlist import read_list

        if isinstance(source, WordList):
            listed = source
        else:
            listed = read_list(Path(source), self._length, self._beside)
        self._beside = self._beside or listed.words
        self._length = len(parse_word(listed.words[0], self._length))
        self.notes += listed.notes
        return listed

    def _builtin(self, name: str) -> WordList:
        self._length = self._length or 5
        listed = builtin_list(name, self._length)
        if name != "accepted":
            return listed
        hidden = never_shown(self._length)
        return WordList(tuple(word for word in listed.words if word not in hidden))


def _are_answers_of(game: Game, listed: WordList) -> bool:
    """Whether the list has the game's answers, and either no weights or the game's."""
    same_weights = (listed.weights, listed.scale) == (game.weights, game.scale)
    return listed.words == game.answers and (listed.weights is None or same_weights)


def _check_ranges(options: Options) -> None:
    if options.length is not None and options.length not in LENGTHS:
        raise BadInput(
            f"there are no games with a word length of {options.length}. "
            f"Choose from: {', '.join(map(str, LENGTHS))}."
        )
    if options.max_guesses is not None and options.max_guesses < 1:
        raise BadInput(f"--max-guesses {options.max_guesses} allows no guess. Give 1 or more.")
    for name in ("answers", "guesses", "accepted", "exclude", "tree"):
        if getattr(options, name) == "":
            raise BadInput(f"--{name} is empty. Give it a file or a name.")
