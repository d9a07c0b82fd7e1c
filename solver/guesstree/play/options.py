"""The options that choose a game and a strategy.

Each is declared here and nowhere else. The commands, the saved defaults, the fields of the service
and the arguments of `load_game` all follow from `DECLARED`.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.engine.strategies import SHORTEST, STRATEGIES, Strategy, strategy_named
from guesstree.errors import BadInput, as_flag, listed
from guesstree.lists.builtin import CODES, is_codes, is_english
from guesstree.play.puzzles import PUZZLES, puzzle_named
from guesstree.rules.alphabet import Alphabet, new_alphabet
from guesstree.rules.clues import clue_parts
from guesstree.rules.feedback import COLOURS, FEEDBACKS, Feedback, feedback_named
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.tiling import Tiles
from guesstree.rules.words import BOARDS, LENGTHS, split_words
from guesstree.trees.store import Stored
from guesstree.trees.tree import Tree

#: A file, or as a string the name of a built-in list or of a tree at hand.
Source = str | os.PathLike[str]
#: A source, the words themselves, or words with their weights.
WordSource = Source | Iterable[str] | Mapping[str, float]

USED_WEIGHT = 0.1


def is_history(used: object) -> bool:
    """Whether `used` asks for the answers in the player's history, and not for a file so named."""
    return isinstance(used, str) and used == "history" and not Path(used).is_file()


class Group(Enum):
    """What an option is about. A command takes whole groups, or single options by name."""

    #: The lists and the rules, which is all that a tree is built for.
    GAME = auto()
    #: The options that split a word into letters. They are the arguments of `new_alphabet`.
    LETTERS = auto()
    STRATEGY = auto()
    #: The options that only a player's commands take.
    PLAYER = auto()
    #: The options that only `solve`, `practice` and `review` take.
    HOST = auto()


class Declared(NamedTuple):
    group: Group
    #: The type of the option's value on the command line, in the saved defaults and in a request.
    kind: type
    #: What the help calls that value.
    metavar: str
    help: str
    #: Whether `guesstree defaults` keeps the option, and whether the service takes it.
    saved: bool = True
    served: bool = True
    #: Whether the value is several items with commas, which may also be given one by one.
    repeats: bool = False
    #: The heading that `--help` lists it under, or None for the usual options, which come first.
    heading: str | None = None
    #: A value that works, and all of those that do if they are few.
    example: object = None
    choices: tuple[str, ...] = ()

    @property
    def is_source(self) -> bool:
        """Whether the option's value is a file, or the name of something built in."""
        return self.metavar in ("LIST", "FILE", "TREE")


_LISTS, _RULES = "Word lists", "Other rules"
_HEADINGS = {Group.LETTERS: "Letters of other languages", Group.STRATEGY: "Strategy"}


def _option(group: Group, kind: type, metavar: str, help: str, **more: Any) -> Any:
    more.setdefault("heading", _HEADINGS.get(group))
    return field(default=None, metadata={"declared": Declared(group, kind, metavar, help, **more)})


@dataclass(frozen=True)
class Options:
    """What a user asked for. An option is None unless it was given, or the puzzle sets it."""

    answers: WordSource | None = _option(
        Group.GAME,
        str,
        "LIST",
        "The words that may be the solution: a file, FILE#NAME for one of its lists, or likely "
        "(the default for a player), answers, guesses, accepted, equations, primes, codes or "
        "distinct-codes.",
    )
    guesses: WordSource | None = _option(
        Group.GAME,
        str,
        "LIST",
        "The words to suggest, besides the answers.",
        served=False,
        heading=_LISTS,
    )
    puzzle: str | None = _option(
        Group.GAME,
        str,
        "NAME",
        f"A whole puzzle's options, which any other option overrides: {listed(PUZZLES, 'or')}.",
        choices=tuple(PUZZLES),
    )
    accepted: Source | None = _option(
        Group.PLAYER,
        str,
        "LIST",
        "The words that may be typed. They are tried if no other word fits.",
        heading=_LISTS,
        served=False,
    )
    exclude: WordSource | None = _option(
        Group.GAME, str, "FILE", "Words that are never the answer.", heading=_LISTS
    )
    used: WordSource | None = _option(
        Group.GAME,
        str,
        "FILE",
        "Past answers, which are less likely to come again. `history` takes those of your games.",
        heading=_LISTS,
    )
    used_weight: float | None = _option(
        Group.GAME,
        float,
        "X",
        f"The share of its weight that a past answer keeps. Default: {USED_WEIGHT}.",
        example=USED_WEIGHT,
        heading=_LISTS,
    )
    opener: str | None = _option(
        Group.PLAYER,
        str,
        "WORD",
        "The first guess, or a fixed opening such as crane,toils.",
        repeats=True,
        example="crane",
    )
    mode: str | None = _option(
        Group.GAME, str, "MODE", "normal (the default), hard or strict.", choices=tuple(Mode)
    )
    feedback: str | None = _option(
        Group.GAME,
        str,
        "RULE",
        f"What a guess shows: {listed(FEEDBACKS, 'or')}. Default: {COLOURS.name}, as in Wordle.",
        choices=tuple(FEEDBACKS),
        heading=_RULES,
    )
    symbols: int | None = _option(
        Group.GAME,
        int,
        "N",
        "The digits that codes are made of, 2 to 10. Default: 6, or 10 for distinct-codes.",
        example=6,
        heading=_RULES,
    )
    length: int | None = _option(
        Group.GAME,
        int,
        "N",
        "Letters in a word. Default: that of the lists or clues, else 5.",
        example=5,
        heading=_RULES,
    )
    max_guesses: int | None = _option(
        Group.GAME,
        int,
        "N",
        "The most guesses allowed. Default: 6 or the puzzle's, and one more for each other board.",
        heading=_RULES,
        saved=False,
        served=False,
    )
    boards: int | None = _option(
        Group.PLAYER,
        int,
        "N",
        "Words hidden at once, 1 to 32. Default: as many as the clues show.",
        example=4,
        heading=_RULES,
    )
    adversary: bool | None = _option(
        Group.HOST,
        bool,
        "",
        "Hide no word, but give the clue that keeps the most.",
        heading=_RULES,
        saved=False,
    )
    first_letter: str | None = _option(
        Group.LETTERS, str, "LETTER", "Every answer and guess starts with it.", example="m"
    )
    ignore_accents: bool | None = _option(Group.LETTERS, bool, "", "Count á as a.")
    own_letters: str | None = _option(
        Group.LETTERS,
        str,
        "LETTERS",
        "Letters of their own, as ñ,ij. Each fills one tile, and keeps its accent.",
        repeats=True,
        example="ñ",
    )
    count_as: str | None = _option(
        Group.LETTERS,
        str,
        "PAIRS",
        "Characters that count as other letters, as œ=oe,ё=е.",
        repeats=True,
        example="œ=oe",
    )
    tiles: str | None = _option(
        Group.LETTERS,
        str,
        "KIND",
        "What fills a tile: characters (the default), clusters, jamo or basic-jamo.",
        choices=tuple(Tiles),
    )
    strategy: str | Callable[[Any], str] | None = _option(
        Group.STRATEGY, str, "NAME", f"One of: {', '.join(STRATEGIES)}.", choices=tuple(STRATEGIES)
    )
    tree: Source | None = _option(
        Group.PLAYER,
        str,
        "TREE",
        "Use this tree, and the lists and mode that it carries.",
        heading=_HEADINGS[Group.STRATEGY],
        saved=False,
    )
    bonus: float | None = _option(
        Group.STRATEGY,
        float,
        "BITS",
        "What entropy adds for a word that could win. Default: 0.15.",
        saved=False,
        served=False,
    )
    width: int | None = _option(
        Group.STRATEGY,
        int,
        "N",
        "The guesses of each measure that recursive tries. Default: 5.",
        saved=False,
        served=False,
    )
    loss_cost: int | None = _option(
        Group.STRATEGY,
        int,
        "N",
        "Count a lost game as N guesses. Default for a player: the limit plus 14.",
        example=20,
    )
    #: A game or tree in memory, which stands for its lists and mode.
    loaded: Game | Tree | Stored | None = None
    #: Whether the player's saved defaults and trees count.
    config: bool = False

    def __post_init__(self) -> None:
        for name, value in self._of_puzzle.items():
            if getattr(self, name) is None:
                object.__setattr__(self, name, value)
        if self.length is not None and self.length not in LENGTHS:
            raise BadInput(
                f"there are no games with a word length of {self.length}. "
                f"Choose from: {', '.join(map(str, LENGTHS))}.",
                option="length",
            )
        if self.max_guesses is not None and not 0 < self.max_guesses < 2**63:
            raise BadInput(
                f"a game cannot have a limit of {self.max_guesses} guesses.",
                "Give {max_guesses} as 1 or more, or as 1000 for no limit.",
                option="max_guesses",
            )
        if self.symbols is not None and not 2 <= self.symbols <= 10:
            raise BadInput(
                f"codes cannot be made of {self.symbols} symbols. Give 2 to 10.", option="symbols"
            )
        if self.boards is not None and self.boards not in BOARDS:
            raise BadInput(
                f"there are no games on {self.boards} boards. Give 1 to {BOARDS[-1]}.",
                option="boards",
            )
        if self.adversary and (self.boards or 1) > 1:
            raise BadInput(
                "the adversary plays on one board.",
                "Leave out {boards} or {adversary}.",
                option="boards",
            )
        if self.used_weight is not None and not 0 < self.used_weight <= 1:
            raise BadInput(
                f"a used weight of {self.used_weight:g} is out of range.",
                "Give more than 0 and at most 1, or leave the words out with {exclude}.",
                option="used_weight",
            )
        for name, value in self.given().items():
            if DECLARED[name].is_source and isinstance(value, str) and not value:
                raise BadInput(
                    "an empty text names no file.",
                    f"Give {{{name}}} a file or a name.",
                    option=name,
                )

    def given(self) -> dict[str, Any]:
        """Return the options that were given, by name, but none that only repeats the puzzle."""
        implied, own = self._of_puzzle, {name: getattr(self, name) for name in DECLARED}
        return {name: value for name, value in own.items() if not _is(value, implied.get(name))}

    @property
    def _of_puzzle(self) -> dict[str, Any]:
        if self.puzzle is None:
            return {}
        return puzzle_named(self.puzzle).options(self.answers, bool(self.tree or self.loaded))

    @property
    def rule(self) -> Feedback:
        """The feedback rule, as far as it is known before a tree is read."""
        return feedback_named(self.feedback)

    @property
    def alphabet(self) -> Alphabet:
        """The alphabet, as far as it is known before the lists are read."""
        return new_alphabet(**{name: getattr(self, name) for name in names_in(Group.LETTERS)})

    @property
    def code_symbols(self) -> int | None:
        """The number of symbols in the built-in codes, or None if no list is of those."""
        named = filter(is_codes, (self.answers, self.guesses, self.accepted))
        return next((self.symbols or CODES[str(name)] for name in named), None)

    @property
    def names_strategy(self) -> bool:
        return self.strategy is not None or self.loss_cost is not None

    def strategy_or(self, default: str) -> Strategy:
        """Return the named strategy, or else `default`. A loss cost alone names `optimal`."""
        name = self.strategy or (default if self.loss_cost is None else "optimal")
        return strategy_named(name, self.bonus, self.width, self.loss_cost)

    @property
    def mover(self) -> Strategy:
        """The strategy of a player's moves. A bonus alone asks for `entropy`."""
        default = "search" if self.bonus is None or self.loss_cost else "entropy"
        named = strategy_named(self.strategy or default, self.bonus, self.width, self.loss_cost)
        return SHORTEST if self.adversary else named

    @property
    def names_lists(self) -> bool:
        lists = self.answers, self.guesses, self.accepted, self.tree, self.loaded
        return any(source is not None for source in lists)

    def fitted_to(self, typed: Iterable[str], defaults: Mapping[str, Any] = {}) -> "Options":
        """Return the options with the length and the boards that the first word or clue shows.

        What is already settled stays. The saved `defaults` may say how to read that word.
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
        if not word or "length" in reading._of_puzzle or self.length or self.tree or self.loaded:
            return fitted
        return replace(fitted, length=len(alphabet.letters(alphabet.parse(word))))


DECLARED: dict[str, Declared] = {
    each.name: each.metadata["declared"] for each in fields(Options) if each.metadata
}


def _is(value: object, plain: object) -> bool:
    """Whether a value is that number, text or None. It may be a list that has its own `==`."""
    return type(value) is type(plain) and value == plain


def names_in(*groups: Group) -> tuple[str, ...]:
    return tuple(name for name, declared in DECLARED.items() if declared.group in groups)


def as_flags(options: Mapping[str, object]) -> str:
    """Return options as they would be typed, but for the length, which the words show."""
    typed = {name: "" if value is True else str(value) for name, value in options.items()}
    return " ".join(as_flag(name, value) for name, value in typed.items() if name != "length")
