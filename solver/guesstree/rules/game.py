"""A game is the lists, the feedback, the mode and the most guesses allowed."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile
from math import perm
from typing import Any

from guesstree.errors import BadInput, counted, quoted
from guesstree.files import ARTIFACTS
from guesstree.rules.alphabet import MOST_LETTERS, PLAIN, Alphabet
from guesstree.rules.clues import Clue, Clues, clue_for, noun_for, parse_clue, parse_clues
from guesstree.rules.feedback import COLOURS, Feedback
from guesstree.rules.modes import Mode, why_illegal
from guesstree.rules.words import WEIGHT_LIMIT, WordList, split_words

_NOT_IN_SCOWL = 100
#: A word that is more than so many times less likely than the likeliest is obscure.
_OBSCURE_ODDS = 50


def digest(*lists: Iterable[object]) -> str:
    """Return the SHA-256 of the lists' items, one to a line, with an empty line between lists."""
    text = "\n\n".join("\n".join(map(str, items)) for items in lists)
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A puzzle's lists and rules. Each list is in code point order, and every answer is a guess."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    #: The weight of each answer, or None where all are equally likely.
    weights: tuple[int, ...] | None = None
    #: A weight of `scale` is 1 in the list's own units.
    scale: int = 1
    #: Guesses too obscure to suggest, except as candidates once the likeliest is one of them.
    reserve: tuple[str, ...] = ()
    mode: Mode = Mode.NORMAL
    max_guesses: int = 6
    alphabet: Alphabet = PLAIN
    #: How many different answers are hidden at once.
    boards: int = 1
    feedback: Feedback = COLOURS
    #: Whether the host hides no answer, but gives the clue that keeps the most.
    adversary: bool = False

    def __post_init__(self) -> None:
        if self.mode == Mode.HARD and not self.feedback.reveals_traits:
            raise BadInput(
                f"hard mode asks for the letters that were found, and {self.feedback.name} do not "
                "tell which those are.",
                "Give {mode:strict}, where every guess must fit the clues.",
                option="mode",
            )

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Game):
            return self is other
        own, others = ((game.digest, game.alphabet, game.adversary) for game in (self, other))
        return own == others

    def __hash__(self) -> int:
        return hash((self.answers[0], len(self.guesses), self.max_guesses, self._heft))

    def __repr__(self) -> str:
        return f"<Game: {self}>"

    def __str__(self) -> str:
        answer = "weighted answer" if self.weights else "answer"
        return (
            f"{counted(len(self.answers), answer)}, "
            f"{counted(len(self.guesses), 'guess')}, {self.rules}, "
            f"{counted(self.max_guesses, 'guess')} at most"
        )

    @property
    def rules(self) -> str:
        """The rules in a few words, such as `normal mode, by counts`."""
        kind = f"{self.mode} mode" if self.boards == 1 else f"{self.boards} boards"
        return ", by ".join([kind, *self.feedback.stamp.values()])

    @cached_property
    def length(self) -> int:
        return len(self.alphabet.letters(self.answers[0]))

    @property
    def noun(self) -> str:
        """What a guess is called: `word` or `code`."""
        return noun_for(self.alphabet, self.feedback)

    @property
    def size(self) -> str:
        """The length in words, such as `5 letters`."""
        return f"{self.length} {self.alphabet.unit}s"

    @property
    def outcomes(self) -> int:
        """A number that is above every pattern."""
        return self.feedback.outcomes(self.length)

    @property
    def win(self) -> int:
        """The pattern that the answer itself shows."""
        return self.feedback.win(self.length)

    @property
    def pattern_bytes(self) -> int:
        return self.feedback.pattern_bytes(self.length)

    @cached_property
    def digest(self) -> str:
        """The game's identity: trees with equal digests are for the same game."""
        boards = [self.boards] if self.boards > 1 else []
        rules = (self.scale, self.mode, self.max_guesses, *boards, *self.feedback.stamp.values())
        # Every lookup takes this digest, and words are joined far sooner than any items are.
        answers, guesses, reserve = (
            ["\n".join(words)] for words in (self.answers, self.guesses, self.reserve)
        )
        lists = (answers, guesses, self.weights or (), reserve, rules)
        return digest(*lists, *filter(None, [self.respellings]))

    @cached_property
    def respellings(self) -> list[str]:
        """The letters of each guess that does not read as it is spelled, with spaces between."""
        if self.alphabet.is_literal("".join(self.guesses)):
            return []
        read = zip(self.guesses, map(self.alphabet.letters, self.guesses), strict=True)
        return [" ".join(letters) for word, letters in read if letters != word]

    @cached_property
    def guess_set(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def reserve_set(self) -> frozenset[str]:
        return frozenset(self.reserve)

    @cached_property
    def letters(self) -> frozenset[str]:
        """The letters that the game's words use."""
        if not self.respellings:
            return frozenset("".join(self.guesses))
        return frozenset().union(*self._spellings)

    @cached_property
    def weight(self) -> dict[str, int]:
        """Each answer's weight; 1 where the list gives none."""
        return dict(zip(self.answers, self.weights or [1] * len(self.answers), strict=True))

    @property
    def has_rare_words(self) -> bool:
        """Whether the list has weights and a reserve, as `likely` has."""
        return bool(self.weights and self.reserve)

    @cached_property
    def least_likely_weight(self) -> int:
        """An answer of less weight than this is obscure."""
        return -(-max(self.weights or [0]) // _OBSCURE_ODDS) if self.reserve else 0

    @cached_property
    def likely_set(self) -> frozenset[str]:
        """The answers that are not obscure."""
        least = self.least_likely_weight
        heavy = frozenset([word for word, weight in self.weight.items() if weight >= least])
        return heavy.difference(self.reserve)

    def is_obscure(self, answer: str) -> bool:
        """Whether the answer is in reserve, or far less likely than the likeliest."""
        return answer in self.reserve_set or self.weight.get(answer, 0) < self.least_likely_weight

    def word(self, text: str) -> str:
        """Return a typed word in this game's spelling. It need not be in any list."""
        return self._as_played(self.alphabet.parse(text, self.length))

    def as_listed(self, word: str) -> str:
        """Return the listed guess that has the same letters, or else the word itself."""
        if not self.respellings and self.alphabet.is_literal(word):
            return word
        return self._spellings.get(self.alphabet.letters(word), word)

    def clue(self, word: str, pattern: str) -> Clue:
        """Read a word and its pattern as someone typed them."""
        return parse_clue(self.word(word), pattern, self.length, self.alphabet, self.feedback)

    def clue_for(self, guess: str, answer: str) -> Clue:
        return clue_for(guess, answer, self.alphabet, self.feedback)

    def clues(self, given: str | Iterable[object]) -> Clues:
        """Read and check clues, which are texts such as `slate:bygbb` or are already parsed."""
        texts = [given] if isinstance(given, str) else map(str, given)
        clues = parse_clues(texts, self.length, self.alphabet, self.feedback)
        return tuple(clue._replace(guess=self._as_played(clue.guess)) for clue in clues)

    def why_illegal(self, guess: str, clues: Iterable[Clue]) -> str | None:
        return why_illegal(guess, clues, self.mode)

    def hidden_words(self, typed: str) -> list[str]:
        """Read the answers of the boards as someone typed them, such as `abide,crane`."""
        words = list(map(self.word, split_words([typed]) or [typed]))
        if len(words) != self.boards:
            raise BadInput(
                f"{quoted(typed)} gives {counted(len(words), 'answer')} for "
                f"{counted(self.boards, 'board')}. Give one for each board."
            )
        if len(set(words)) < len(words):
            raise BadInput(f"{quoted(typed)} has a word twice. Give each board another word.")
        return words

    def opening(self, typed: str | Iterable[str]) -> tuple[str, ...]:
        """Read a fixed opening as someone typed it, such as `crane,toils`."""
        words = tuple(map(self.word, split_words([typed] if isinstance(typed, str) else typed)))
        if not 0 < len(set(words)) == len(words) <= self.max_guesses:
            raise BadInput(
                f"an opening cannot be {quoted(','.join(words))}. "
                f"Give different words, as crane,toils, and at most {self.max_guesses}."
            )
        return words

    def rest_of(self, opening: tuple[str, ...], clues: Sequence[Any]) -> tuple[str, ...]:
        """Return the rest of the opening, if the game has kept to it and the mode allows."""
        rest = opening[len(clues) :]
        if not rest or any(clue.guess != word for clue, word in zip(clues, opening, strict=False)):
            return ()
        return tuple(takewhile(lambda word: not self.why_illegal(word, clues), rest))

    def commonest_first(self, words: Iterable[str]) -> list[str]:
        """Sort words in the order that settles ties: by weight, SCOWL level, then the alphabet."""
        return self.by_commonness(sorted(words))

    def by_commonness(self, words: Iterable[str]) -> list[str]:
        """Sort words by weight and then by SCOWL level. Equals keep their order."""
        level = levels(self.length)
        weight = self.weight if self.weights else {}
        return sorted(words, key=lambda w: (-weight.get(w, 0), level.get(w, _NOT_IN_SCOWL)))

    def in_units(self, total: int) -> int | float:
        """Return a weighted total in the list's own units."""
        return total if self.scale == 1 else total / self.scale

    def without(self, excluded: frozenset[str]) -> "Game":
        """Return the game with these words no longer answers. They stay guesses."""
        if not excluded or excluded.isdisjoint(self.answers):
            return self
        answers = tuple(word for word in self.answers if word not in excluded)
        if not answers:
            raise BadInput("every answer is excluded. Leave some out of the exclusion list.")
        weights = tuple(map(self.weight.__getitem__, answers)) if self.weights else None
        return replace(self, answers=answers, weights=weights)

    def discounting(self, used: frozenset[str], share: float) -> "Game":
        """Return the game in which these answers keep only a share of their weight."""
        if share == 1 or not used or used.isdisjoint(self.answers):
            return self
        from fractions import Fraction

        kept, everything = Fraction(repr(share)), sum(self.weight.values())
        factor = max(1, min(kept.denominator, (WEIGHT_LIMIT - 1) // everything))
        lessened = {w: max(1, round(w * factor * kept)) for w in set(self.weights or [1])}
        weights = [lessened[w] if word in used else w * factor for word, w in self.weight.items()]
        return replace(self, weights=tuple(weights), scale=self.scale * factor)

    def _as_played(self, word: str) -> str:
        """Return a typed word as it is listed. Refuse a code with a symbol that the game lacks.

        Someone who numbers the pegs in another way would otherwise get advice for another game.
        """
        if self.noun == "code" and not self.letters.issuperset(self.alphabet.letters(word)):
            symbols = len(self.letters)
            if len(self.guesses) in (symbols**self.length, perm(symbols, self.length)):
                raise BadInput(
                    f"{quoted(word)} is no code of this game. Use {''.join(sorted(self.letters))} "
                    "only."
                )
        return self.as_listed(word)

    @cached_property
    def _heft(self) -> int:
        """A number that tells most weights apart, far sooner than the digest does."""
        return hash(self.weights or len(self.answers))

    @cached_property
    def _spellings(self) -> dict[Sequence[str], str]:
        return {self.alphabet.letters(word): word for word in self.guesses}


def new_game(
    answers: WordList,
    guesses: Iterable[str] = (),
    mode: Mode = Mode.NORMAL,
    max_guesses: int = 6,
    reserve: Iterable[str] = (),
    alphabet: Alphabet = PLAIN,
    feedback: Feedback = COLOURS,
) -> Game:
    """Return a game on these lists. The answers join the guesses, and their spelling counts."""
    words = (*guesses, *answers.words)
    if not alphabet.is_literal("".join(words)):
        words = tuple({alphabet.letters(word): word for word in words}.values())
    game = Game(
        answers.words,
        tuple(sorted(dict.fromkeys(words))),
        answers.weights,
        answers.scale,
        tuple(sorted(reserve)),
        mode,
        max_guesses,
        alphabet.admitting(words),
        feedback=feedback,
    )
    if len(game.letters) > MOST_LETTERS:
        raise BadInput(
            f"the lists use {len(game.letters)} different letters, over the limit of "
            f"{MOST_LETTERS}. Leave out the words with the rarest letters."
        )
    return game


@cache
def levels(length: int) -> dict[str, int]:
    """Return the SCOWL level of each English word of that length: the lower, the commoner."""
    path = ARTIFACTS / "scowl" / f"words-{length}.txt"
    blocks = path.read_text("ascii").split("\n\n") if path.is_file() else []
    found: dict[str, int] = {}
    for block in reversed(blocks):  # levels rise through the file, and a word's lowest counts
        level, _spelling, *words = block.split()
        found.update(dict.fromkeys(words, int(level)))
    return found
