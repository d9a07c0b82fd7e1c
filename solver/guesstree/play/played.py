"""A game that is brought for review, in any of its three forms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from guesstree.errors import BadInput, Note
from guesstree.play.advisor import Advisor
from guesstree.play.grids import boards_in, is_hard_mode
from guesstree.play.options import Options
from guesstree.play.share import clues_from_share
from guesstree.rules.boards import Shown
from guesstree.rules.clues import clue_parts
from guesstree.rules.patterns import is_pattern
from guesstree.rules.words import split_words


class Played(NamedTuple):
    """A game given as clues, or as guesses with the answer or a share text for their colours."""

    typed: Sequence[str]
    #: The answer, with a word for each board.
    answer: str | None = None
    share: str | None = None

    def options(self, given: Options, note: Note = lambda _: None) -> Options:
        """Return the options for grading, with the boards and the mode that the game shows."""
        answers, guesses = split_words([self.answer or ""]), split_words(self.typed)
        boards = given.boards or len(answers) or boards_in(self.share or "", len(guesses))
        if boards and boards > 1:
            return replace(given, boards=boards)
        given = replace(given, boards=boards or None)
        if is_hard_mode(self.share or "") and given.mode is None and given.tree is None:
            note("the share text has a star, so the game is graded in hard mode.")
            return replace(given, mode="hard")
        return given

    def clues(self, advisor: Advisor[Any]) -> tuple[Shown, ...]:
        """Return the game's clues. Neither the guesses nor the answer need be in any list."""
        game, parts = advisor.game, clue_parts(self.typed, advisor.game.alphabet)
        if self.share is not None:
            return clues_from_share(advisor, parts, self.share, self.answer)
        if not parts or self._are_clues(parts, advisor):
            return advisor.clues(parts)
        if self.answer is None:
            raise BadInput(
                "the guesses have no colours.",
                "Add {answer:WORD} or {share:FILE}, or write each as slate:bygbb.",
            )
        answers, clues = game.hidden_words(self.answer), list[Shown]()
        for guess in parts:
            clues.append(advisor.clue_for(game.word(guess), answers, clues))
        return advisor.clues(clues)

    def _are_clues(self, parts: list[str], advisor: Advisor[Any]) -> bool:
        """Whether the parts include colours. With an answer, a listed word like BY is a guess."""

        def is_colours(part: str) -> bool:
            could_be_guess = self.answer and advisor.setup.lists(part.lower())
            return is_pattern(part.replace("/", "")) and not could_be_guess

        return any(":" in part for part in parts) or any(map(is_colours, parts[1::2]))
