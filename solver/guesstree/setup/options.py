"""The options that choose a game and a strategy, each with its help."""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from guesstree.errors import BadInput
from guesstree.lists.builtin import is_english
from guesstree.planning.strategies import STRATEGIES, Strategy, strategy_named
from guesstree.rules.alphabet import READING, Alphabet, new_alphabet
from guesstree.rules.clues import clue_parts
from guesstree.rules.game import Game
from guesstree.rules.words import BOARDS, LENGTHS, split_words
from guesstree.trees.store import Stored
from guesstree.trees.tree import Tree

#: A file, or as a string the name of a built-in list or of a tree at hand.
Source = str | os.PathLike[str]
#: A source, the words themselves, or words with their weights.
Words = Source | Iterable[str] | Mapping[str, float]

USED_WEIGHT = 0.1


def _flag(kind: type, metavar: str, summary: str) -> Any:
    """An option that the command line has: its type there, what its value is called, its help."""
    return field(default=None, metadata={"flag": (kind, metavar, summary)})


@dataclass(frozen=True)
class Options:
    """None means not given."""

    answers: Words | None = _flag(
        str,
        "LIST",
        "The words that may be the solution: a file, FILE#NAME for one of its lists, or answers, "
        "guesses, accepted, likely, equations or primes.",
    )
    guesses: Words | None = _flag(str, "LIST", "The words that are ranked, besides the answers.")
    accepted: Source | None = _flag(
        str, "LIST", "The words that may be typed, and the last list to widen to."
    )
    exclude: Source | None = _flag(str, "FILE", "Words that are never the answer.")
    used: Words | None = _flag(str, "FILE", "Past answers, which are less likely to come again.")
    used_weight: float | None = _flag(
        float, "X", f"The share of its weight that a past answer keeps. Default: {USED_WEIGHT}."
    )
    length: int | None = _flag(
        int, "N", "Letters in a word. Default: that of the lists or clues, else 5."
    )
    mode: str | None = _flag(str, "MODE", "normal (the default), hard or strict.")
    max_guesses: int | None = _flag(
        int, "N", "The most guesses allowed. Default: 6, and one more for each further board."
    )
    boards: int | None = _flag(
        int, "N", "Words hidden at once, 1 to 32. Default: as many as the clues show."
    )
    first_letter: str | None = _flag(str, "LETTER", "Every answer and guess starts with it.")
    ignore_accents: bool | None = _flag(bool, "", "Count á as a.")
    own_letters: str | None = _flag(
        str, "LETTERS", "Letters of their own, as ñ,ij: one tile each, and never folded."
    )
    count_as: str | None = _flag(
        str, "PAIRS", "Characters that count as other letters, as œ=oe,ё=е."
    )
    tiles: str | None = _flag(
        str, "KIND", "What fills a tile: characters (the default), clusters, jamo or basic-jamo."
    )
    strategy: str | Callable[[Any], str] | None = _flag(
        str, "NAME", f"One of: {', '.join(STRATEGIES)}."
    )
    opener: str | None = _flag(
        str, "WORD", "The first guess, or a fixed opening such as crane,toils."
    )
    tree: Source | None = _flag(
        str, "TREE", "Use this tree, and the lists and mode that it carries."
    )
    bonus: float | None = _flag(
        float, "BITS", "What entropy adds for a word that could win. Default: 0.15."
    )
    width: int | None = _flag(
        int, "N", "The guesses of each measure that recursive tries. Default: 5."
    )
    loss_cost: int | None = _flag(
        int, "N", "Count a lost game as N guesses, for optimal, recursive or search."
    )
    #: A game or tree in memory, which stands for its lists and mode.
    loaded: Game | Tree | Stored | None = None
    #: Whether the adversary gives the colours, and no hidden word.
    adversary: bool = False
    #: Whether the player's saved defaults and trees count.
    config: bool = False

    def __post_init__(self) -> None:
        if self.length is not None and self.length not in LENGTHS:
            raise BadInput(
                f"there are no games with a word length of {self.length}. "
                f"Choose from: {', '.join(map(str, LENGTHS))}."
            )
        if self.max_guesses is not None and self.max_guesses < 1:
            raise BadInput(f"--max-guesses {self.max_guesses} allows no guess. Give 1 or more.")
        if (self.max_guesses or 0) >= 2**63:
            raise BadInput("--max-guesses is more than a tree can store. Give 1000 for no limit.")
        if self.boards is not None and self.boards not in BOARDS:
            raise BadInput(f"there are no games on {self.boards} boards. Give 1 to {BOARDS[-1]}.")
        if self.adversary and (self.boards or 1) > 1:
            raise BadInput("the adversary plays on one board. Leave out --boards or --adversary.")
        if self.used_weight is not None and not 0 < self.used_weight <= 1:
            raise BadInput(
                f"a used weight of {self.used_weight:g} is out of range. "
                "Give more than 0 and at most 1, or leave the words out with --exclude."
            )
        for name in ("answers", "guesses", "accepted", "exclude", "used", "tree"):
            if isinstance(source := getattr(self, name), str) and not source:
                raise BadInput(f"--{name} is empty. Give it a file or a name.")

    def given(self) -> dict[str, Any]:
        """The flags that were given, by name."""
        return {name: value for name in FLAGS if (value := getattr(self, name)) is not None}

    @property
    def alphabet(self) -> Alphabet:
        """As far as it is known before the lists are read."""
        return new_alphabet(**{name: getattr(self, name) for name in READING})

    @property
    def names_strategy(self) -> bool:
        return self.strategy is not None or self.loss_cost is not None

    def strategy_or(self, default: str) -> Strategy:
        """A loss cost alone asks for `optimal`."""
        name = self.strategy or (default if self.loss_cost is None else "optimal")
        return strategy_named(name, self.bonus, self.width, self.loss_cost)

    @property
    def mover(self) -> Strategy:
        """The strategy of a player's moves. A bonus alone asks for `entropy`."""
        return self.strategy_or("search" if self.bonus is None else "entropy")

    def fitted_to(self, typed: Iterable[str], defaults: Mapping[str, Any] = {}) -> "Options":
        """With the length and the boards that the first typed word or clue shows, unless settled.

        The saved `defaults` may say how to read it.
        """
        texts, reading = [*typed, self.opener or ""], replace(self, **defaults)
        alphabet = reading.alphabet._replace(first_letter="")
        first = "".join(split_words(texts)[:1]).partition(":")[0]
        if not (reading.answers is None or is_english(reading.answers)) or self.tree or self.loaded:
            lettered = alphabet.is_word(alphabet.fold(first.partition("=")[0]))
            alphabet = alphabet if lettered else alphabet.admitting([first])
        first, beside, *_ = *clue_parts(texts, alphabet), "", ""
        word, _, pattern = first.partition(":")
        patterns = (pattern or beside).split("/")
        several = len(patterns) > 1 and (pattern or not alphabet.is_word(beside))
        fitted = replace(self, boards=len(patterns)) if several and not self.boards else self
        if not word or (self.length, self.tree, self.loaded) != (None, None, None):
            return fitted
        return replace(fitted, length=len(alphabet.letters(alphabet.parse(word))))


FLAGS = {each.name: each.metadata["flag"] for each in fields(Options) if each.metadata}


def as_flags(options: Mapping[str, object]) -> str:
    """Options as they would be typed, but for the length, which the words show."""
    return " ".join(
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {shlex.quote(str(value))}")
        for name, value in options.items()
        if name != "length"
    )
