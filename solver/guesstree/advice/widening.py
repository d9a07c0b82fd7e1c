"""Finding the position for some clues, on a wider list where no answer fits them."""

from collections.abc import Iterator
from functools import cached_property

from guesstree.errors import NoResult
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.game import Game, new_game
from guesstree.rules.patterns import colours, score
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from guesstree.setup.resolve import Setup


class Widening:
    """A game, then the same with the guesses for answers, then with the accepted words."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def position(self, clues: Clues, refused: frozenset[str] = frozenset()) -> Position:
        """The position in the narrowest game where a word fits. Raises NoResult if none does."""
        if clues and clues[-1].wins:
            answer = clues[-1].guess
            if all(clue.fits(answer) for clue in clues):
                return Position(self._setup.game, clues, (answer,))
        else:
            for game in self._games():
                position = Position.of(game, clues)
                if left := tuple(word for word in position.candidates if word not in refused):
                    return position._replace(candidates=left)
            if position.candidates:
                raise NoResult("only refused words fit. Check the colours of each clue.")
        raise NoResult(self._why_nothing_fits(clues))

    def list_of(self, game: Game) -> str | None:
        """The list that a game was widened to, or None if it is the game itself."""
        if game is self._setup.game:
            return None
        return "guesses" if game is self._on_guesses else "accepted"

    def _games(self) -> Iterator[Game]:
        yield self._setup.game
        if self._on_guesses:
            yield self._on_guesses
        if self._on_accepted:
            yield self._on_accepted

    @cached_property
    def _on_guesses(self) -> Game | None:
        return self._widened_to(frozenset(self._setup.game.guesses))

    @cached_property
    def _on_accepted(self) -> Game | None:
        words = self._setup.accepted - self._setup.hidden
        return self._widened_to(words) if len(words) > len(self._setup.game.guesses) else None

    def _widened_to(self, words: frozenset[str]) -> Game | None:
        game = self._setup.game
        answers = words - self._setup.excluded
        if len(answers) == len(game.answers):
            return None
        reserve = answers.difference(game.guesses).union(game.reserve)
        listed = WordList(tuple(sorted(answers)))
        return new_game(listed, game.guesses, game.mode, game.max_guesses, reserve)

    def _why_nothing_fits(self, clues: Clues) -> str:
        """Names the clues that may hold a mistake, those that are one tile from fitting first."""
        words = list(self._games())[-1].answers
        if clues[-1].wins:
            words = (clues[-1].guess,)
        for word in sorted(self._setup.excluded):
            if all(clue.fits(word) for clue in clues):
                shown = self._setup.game.alphabet.capitals(word)
                return f"only excluded words fit, such as {shown}. Check the exclusions."
        if len(clues) == 1:
            return f"no word fits {clues[0]}. Check its colours, or use lists with more words."
        suspects: dict[Clue, list[str]] = {}
        for word in words:
            misfits = (clue for clue in dict.fromkeys(clues) if not clue.fits(word))
            suspect = next(misfits)
            if next(misfits, None) is None:
                suspects.setdefault(suspect, []).append(word)
        which = "both" if len(clues) == 2 else f"all {len(clues)}"
        failure = f"no word fits {which} clues."
        if not suspects:
            return f"{failure} More than one seems wrong: check their words and colours."

        def distance(clue: Clue) -> tuple[int, bool]:
            answers = self._setup.game.weight
            return min((_tiles_apart(clue, word), word not in answers) for word in suspects[clue])

        remedies = [
            f"{clue}, {words_fit(len(suspects[clue]))}"
            for clue in sorted(suspects, key=distance)[:3]
        ]
        whose = "its" if len(remedies) == 1 else "their"
        return f"{failure} Without {'; without '.join(remedies)}: check {whose} colours."


def words_fit(count: int) -> str:
    return "1 word fits" if count == 1 else f"{count:,} words fit"


def _tiles_apart(clue: Clue, word: str) -> int:
    shown = colours(score(clue.guess, word), len(word))
    return sum(colour != typed for colour, (_, typed) in zip(shown, clue.tiles, strict=True))
