"""Turn options into a game, by reading the files that they name."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from guesstree.engine.score import USUAL_PRICE
from guesstree.engine.strategies import SAFEST, Strategy
from guesstree.errors import BadInput, Note, counted
from guesstree.lists.builtin import (
    ENGLISH,
    builtin_list,
    codes,
    is_builtin,
    is_codes,
    is_english,
    never_shown,
    numbers_like,
    reserve_of,
    usual_length,
)
from guesstree.lists.distinct import as_read
from guesstree.play.defaults import applicable, load_defaults
from guesstree.play.options import USED_WEIGHT, Options, WordSource, as_flags, is_history
from guesstree.play.puzzles import puzzle_named
from guesstree.rules.alphabet import READING, Alphabet
from guesstree.rules.game import Game, new_game
from guesstree.rules.modes import Mode, parse_mode
from guesstree.rules.words import WordList, how_they_differ
from guesstree.trees.referee import verify
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import Stored, header_of, load_tree
from guesstree.trees.tree import Tree

#: The adversary's own puzzle has no limit, and no sensible game comes near this one.
_ADVERSARY_GUESSES = 20
#: With one of these saved, the typed clues do not choose the list.
_SETTLING = {"answers", "guesses", "puzzle"}


@dataclass(eq=False, repr=False)
class Setup:
    """The lists, the game and the opening that some options stand for."""

    #: The options, with the saved defaults that applied.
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
    def mover(self) -> Strategy:
        """The strategy of a player's moves. With rare words, `safest` too must limit its work."""
        mover = self.options.mover
        if mover.name == SAFEST.name and self.game.has_rare_words:
            return mover.making_do()
        return mover.for_game(self.game)

    @property
    def loss_cost(self) -> int:
        """The guesses that a lost game counts as in a value."""
        return self.options.loss_cost or self.game.max_guesses + USUAL_PRICE

    def before(self, answers: Iterable[str]) -> "Setup":
        """Return the setup as it was before these answers joined the past ones."""
        used = self.used.difference(answers)
        if used == self.used:
            return self
        game = _as_played(self.whole_game, self.options, self.excluded, used)
        return replace(self, game=game, used=used)

    @cached_property
    def accepted(self) -> frozenset[str]:
        """The words that a player may type."""
        listed = self.accepted_list
        if listed is None and self._is_english:
            length = self.game.length
            listed = as_read(builtin_list("accepted", length), self.game.alphabet, "", length)
        return self.game.guess_set.union(map(self.game.as_listed, listed.words if listed else ()))

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The accepted words that are never shown or suggested."""
        if self.options.accepted is not None and not is_builtin(self.options.accepted):
            return frozenset()
        return never_shown(self.game.length) - self.game.guess_set

    def lists(self, word: str) -> bool:
        """Whether any list has the word. If not, it may be a slip of the finger."""
        return word in self.game.guess_set or self.game.alphabet.letters(word) in self._accepted

    def word(self, text: str) -> str:
        """Return a typed word, spelled as any of the lists has it."""
        word = self.game.word(text)
        if word in self.game.guess_set:
            return word
        return self._accepted.get(self.game.alphabet.letters(word), word)

    def is_likely(self, word: str) -> bool:
        """Whether the game is on the built-in lists, and `likely` has the word."""
        return self._is_english and word in builtin_list("likely", self.game.length).words

    @cached_property
    def _accepted(self) -> dict[Sequence[str], str]:
        return {self.game.alphabet.letters(word): word for word in self.accepted}

    @property
    def _is_english(self) -> bool:
        """Whether the answers are a built-in list, so that the other built-in lists apply."""
        if not (self.options.tree or self.options.loaded):
            return self.options.answers is None or is_english(self.options.answers)
        try:
            reader = _ListReader(lambda _: None, self.game.length, self.game.alphabet)
            return self.whole_game.answers in (reader.read(name, name).words for name in ENGLISH)
        except BadInput:  # nothing is built in at this length
            return False


def set_up(
    options: Options,
    typed: Iterable[str] = (),
    note: Note = lambda _: None,
    for_player: bool = False,
) -> Setup:
    """Read the lists or the tree that the options name, and return the game that they make.

    Unless it is given, the length is that of the words or clues `typed`, or of the lists.
    Where no list is given or saved, a player gets `likely`, and a build `answers`.
    """
    defaults = load_defaults() if options.config else {}
    typed = list(typed)
    is_settled = options.names_lists or options.puzzle or defaults.keys() & _SETTLING
    if for_player and not is_settled:
        options = replace(options, answers=numbers_like([*typed, options.opener or ""]))
    options = options.fitted_to(typed, applicable(defaults, options))
    if saved := applicable(defaults, options):
        if flags := as_flags(saved):
            note(f"using the saved defaults {flags}. --no-config ignores them.")
        options = replace(options, **saved)
    # `optimal` and `recursive` search without a limit, and `likely` is too long for that.
    if (
        for_player
        and not options.names_lists
        and options.mover.name not in ("optimal", "recursive")
    ):
        options = replace(options, answers="likely")

    if options.symbols and not options.code_symbols:
        raise BadInput(
            "only the built-in codes have a number of symbols.",
            "Add {answers:codes}, or leave out {symbols}.",
            option="symbols",
        )

    loaded = options.loaded if options.tree is None else load_tree(find_tree(options.tree))
    if isinstance(loaded, Tree):
        loaded = Stored(loaded, header_of(verify(loaded)))
    stored, game = (loaded, loaded.tree.game) if isinstance(loaded, Stored) else (None, loaded)
    if game:
        _check_agreement(
            options, game, _ListReader(note, game.length, game.alphabet, options.code_symbols)
        )
    else:
        game = _game_of_lists(options, note)
    if game.adversary:
        options = replace(options, adversary=True)
    elif (options.boards or 1) > 1:
        game, stored = _on_boards(game, options), None
    elif options.adversary:
        limit = options.max_guesses or _ADVERSARY_GUESSES
        game, stored = replace(game, max_guesses=limit, adversary=True), None

    reader = _ListReader(note, game.length, game.alphabet, options.code_symbols)
    accepted = None if options.accepted is None else reader.read(options.accepted, "accepted")
    excluded = frozenset(map(game.as_listed, reader.some(options.exclude, "exclude")))
    used = frozenset(map(game.as_listed, _used_words(options, reader, game)))
    opening = () if options.opener is None else game.opening(options.opener)
    if options.loss_cost is not None and options.loss_cost <= game.max_guesses:
        raise BadInput(
            f"a loss cost of {options.loss_cost} is no more than a win may cost. "
            f"Give more than the limit of {counted(game.max_guesses, 'guess')}.",
            option="loss_cost",
        )
    played = _as_played(game, options, excluded, used)
    if len(played.answers) < game.boards:
        raise BadInput(
            f"{game.boards} boards need as many different answers, and there are "
            f"{len(played.answers)}. Give more answers or fewer boards."
        )
    return Setup(options, stored, game, played, excluded, used, opening, accepted)


def _as_played(
    game: Game, options: Options, excluded: frozenset[str], used: frozenset[str]
) -> Game:
    """Return the game with its past answers made unlikely, and without those that cannot come."""
    if options.adversary and game.reserve:  # otherwise it would end on a word that nobody knows
        excluded |= frozenset(filter(game.is_obscure, game.answers))
    return game.without(excluded).discounting(used, options.used_weight or USED_WEIGHT)


class _ListReader(NamedTuple):
    """A reader for lists of one length, in one alphabet."""

    note: Note
    length: int | None
    alphabet: Alphabet
    #: How many symbols the built-in codes are made of.
    symbols: int | None = None

    def read(self, source: WordSource, option: str) -> WordList:
        length = self.length
        if is_builtin(source):
            length = length or usual_length(str(source))
            listed = _builtin(str(source), length, self.symbols)
        elif isinstance(source, str | os.PathLike):
            from guesstree.lists.reader import read_list
            from guesstree.lists.tables import Use

            uses = {"answers": Use.ANSWERS, "guesses": Use.GUESSES, "accepted": Use.GUESSES}
            listed = read_list(source, length, self.alphabet, uses.get(option, Use.PAST))
        else:
            from guesstree.lists.in_memory import list_of

            listed = list_of(source, option, length, self.alphabet)
        listed = as_read(listed, self.alphabet, f"the {option}", length)
        if option == "answers" and not listed.words:
            first = self.alphabet.capitals(self.alphabet.first_letter)
            fault = f"starts with {first}" if first else f"has {length} letters"
            raise BadInput(f"no answer {fault}. Check the list and the options for letters.")
        for message in listed.notes:
            self.note(message)
        return listed

    def some(self, source: WordSource | None, option: str) -> frozenset[str]:
        """Read a list that may be empty or absent. A string is a file, whatever it is called."""
        if isinstance(source, str | os.PathLike):
            return frozenset(self.read(Path(source), option).words)
        words = [] if source is None else list(source)
        return frozenset(self.read(words, f"{option} words").words if words else ())


def _used_words(options: Options, reader: _ListReader, game: Game) -> Iterable[str]:
    if not is_history(options.used):
        return reader.some(options.used, "used")
    from guesstree.history.file import past_answers

    words, alphabet = past_answers(reader.note, game.feedback), reader.alphabet
    # The history has the answers of every length and alphabet.
    return (w for w in words if alphabet.is_word(w) and len(alphabet.letters(w)) == reader.length)


def _game_of_lists(options: Options, note: Note) -> Game:
    """Return the game of the lists. The user's own first list sets the length and the alphabet."""
    answers = "answers" if options.answers is None else options.answers
    guesses = options.guesses
    if guesses is None:
        guesses = "guesses" if is_english(answers) else answers
    sources = {"answers": answers, "guesses": guesses}
    first, second = sorted(sources, key=lambda option: is_builtin(sources[option]))
    reader = _ListReader(note, options.length, options.alphabet, options.code_symbols)
    lists = {first: reader.read(sources[first], first)}
    if words := lists[first].words:
        alphabet = reader.alphabet.admitting(words)._replace(numeric=False)
        reader = reader._replace(length=len(alphabet.letters(words[0])), alphabet=alphabet)
    same = guesses is answers or (isinstance(guesses, str) and guesses == answers)
    lists[second] = lists[first] if same else reader.read(sources[second], second)

    words, is_likely = lists["guesses"].words, isinstance(answers, str) and answers == "likely"
    reserve = reserve_of(lists["answers"], words) if is_likely else ()
    limit = options.max_guesses or puzzle_named(options.puzzle).max_guesses
    rules = parse_mode(options.mode or "normal"), limit, reserve, options.alphabet, options.rule
    return new_game(lists["answers"], (*words, *lists["answers"].weightless), *rules)


def _on_boards(game: Game, options: Options) -> Game:
    """Return the game on several boards. Each further board brings one more guess."""
    boards = options.boards or 1
    if game.mode != Mode.NORMAL:
        raise BadInput(
            f"{game.mode} mode is for one board, since a guess cannot keep to the clues of "
            f"{boards}. Play several boards in normal mode.",
            option="mode",
        )
    if options.max_guesses is not None and options.max_guesses < boards:
        raise BadInput(
            f"{boards} boards cannot be won in {counted(options.max_guesses, 'guess')}. "
            "Allow a guess for each board, or more."
        )
    limit = options.max_guesses or game.max_guesses + boards - game.boards
    return replace(game, boards=boards, max_guesses=limit)


def _check_agreement(options: Options, game: Game, reader: _ListReader) -> None:
    """Raise BadInput if an option contradicts the tree's own game. Options may repeat it."""
    if options.length not in (None, game.length):
        raise BadInput(
            f"the tree {options.tree} is for words of {game.length} letters, not "
            f"{options.length}. Check the words, or use another tree."
        )
    contradictions = {
        "mode": options.mode and parse_mode(options.mode) != game.mode,
        "feedback": options.feedback and options.rule != game.feedback,
        "max_guesses": options.max_guesses not in (None, game.max_guesses)
        and not (options.adversary or (options.boards or 1) > 1),
        **{
            name: getattr(options.alphabet, name) != getattr(game.alphabet, name)
            for name in options.given().keys() & READING
        },
    }
    causes = {
        option: f"an option contradicts the tree {options.tree} ({game})."
        for option, contradicts in contradictions.items()
        if contradicts
    }
    for option in ("answers", "guesses"):
        source = getattr(options, option)
        if source and (how := _difference(game, reader.read(source, option), option)):
            causes[option] = f"these {option} contradict the tree {options.tree}: they {how}."
    for option, cause in causes.items():
        option = option if option in options.given() else "puzzle"
        raise BadInput(cause, f"Leave out {{{option}}} or {{tree}}.", option=option)


def _difference(game: Game, listed: WordList, option: str) -> str:
    """Return how a list differs from the game's own, or nothing. It may leave the weights out."""
    if option == "guesses":
        return how_they_differ([*map(game.as_listed, listed.words), *game.answers], game.guesses)
    same_weights = listed.weights is None or (listed.weights, listed.scale) == (
        game.weights,
        game.scale,
    )
    return how_they_differ(listed.words, game.answers) or (
        "" if same_weights else "have other weights"
    )


def _builtin(name: str, length: int, symbols: int | None) -> WordList:
    if symbols and is_codes(name):
        return codes(name, length, symbols)
    listed = builtin_list(name, length)
    if name != "accepted":
        return listed
    return WordList(tuple(word for word in listed.words if word not in never_shown(length)))
