"""A game that is brought for review, in any of its three forms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from guesstree.advice.advisor import Advisor
from guesstree.advice.share import clues_from_share, is_hard_mode
from guesstree.errors import BadInput, Note
from guesstree.rules.alphabet import is_word
from guesstree.rules.clues import Clues, clue_for
from guesstree.rules.patterns import TILES
from guesstree.rules.words import split_words
from guesstree.setup.options import Options


class Played(NamedTuple):
    """Clues; or guesses, with the answer or a share text for their colours."""

    typed: Sequence[str]
    answer: str | None = None
    share: str | None = None

    def options(self, given: Options, note: Note = lambda _: None) -> Options:
        """The options to grade it under: a star in the share text means hard mode."""
        if is_hard_mode(self.share or "") and given.mode is None and given.tree is None:
            note("the share text has a star, so the game is graded in hard mode.")
            return replace(given, mode="hard")
        return given

    def clues(self, advisor: Advisor) -> Clues:
        """Neither the guesses nor the answer need be in any list."""
        game, parts = advisor.game, split_words(self.typed)
        if self.share is not None:
            return clues_from_share(advisor, parts, self.share, self.answer)
        if not parts or any(not is_word(p) or set(p.lower()) <= TILES.keys() for p in parts):
            return game.clues(parts)
        if self.answer is None:
            raise BadInput(
                "the guesses have no colours. Add --answer WORD or --share FILE, or write each as "
                "slate:bygbb."
            )
        return game.clues(clue_for(game.word(guess), game.word(self.answer)) for guess in parts)
