"""Find the position for some clues, on a wider list where no answer fits them."""

from collections.abc import Iterator
from functools import cached_property

from guesstree.errors import NoFit
from guesstree.play.setup import Setup
from guesstree.rules.clues import Clues
from guesstree.rules.game import Game, new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList


class Widening:
    """The games to try in turn: with the answers, the guesses, then the accepted words hidden."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def position(
        self, clues: Clues, refused: frozenset[str] = frozenset(), least: int = 1
    ) -> Position:
        """Return the position in the narrowest game where `least` words fit, or raise NoFit."""
        if clues and clues[-1].wins:
            answer = clues[-1].guess
            if all(clue.fits(answer) for clue in clues):
                return Position(self._setup.game, clues, (answer,))
        else:
            for game in self.games():
                position = Position.of(game, clues)
                left = position.candidates
                if refused:
                    left = tuple(word for word in left if word not in refused)
                if len(left) >= least:
                    return position._replace(candidates=left)
            noun, check = game.noun, f"Check the {game.feedback.noun} of each clue."
            if left:
                raise NoFit(
                    f"they need {least} different {noun}s, and only {', '.join(left)} can be one. "
                    + check
                )
            if position.candidates:
                raise NoFit(f"only refused {noun}s fit. {check}")
        from guesstree.play.misfits import no_fit

        raise no_fit(clues, self._setup, list(self.games())[-1].answers)

    def list_of(self, game: Game) -> str | None:
        """Return the list that a game was widened to, or None if it is the game itself."""
        if game is self._setup.game:
            return None
        return "guesses" if len(game.guesses) == len(self._setup.game.guesses) else "accepted"

    def games(self) -> Iterator[Game]:
        """Yield the games, narrowest first. Each is made only when it is needed."""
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
        rules = game.mode, game.max_guesses, reserve, game.alphabet, game.feedback
        return new_game(listed, game.guesses, *rules)
