"""A game that is brought for review, in any of its three forms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from guesstree.errors import BadInput, Note, listed
from guesstree.play.advisor import Advisor
from guesstree.play.defaults import as_usual
from guesstree.play.options import Options
from guesstree.reading.chat import guesses_in, posts_in
from guesstree.reading.share import clues_from_share, layouts_meant
from guesstree.rules.boards import Shown
from guesstree.rules.clues import check_guesses, clue_parts, example_clue
from guesstree.rules.equations import reorderings
from guesstree.rules.feedback import COLOURS, check_in_colours
from guesstree.rules.modes import Mode
from guesstree.rules.words import split_words


class Played(NamedTuple):
    """A game given as clues, or as guesses with the answer or a share text for their colours."""

    typed: Sequence[str]
    #: The answer, with a word for each board.
    answer: str | None = None
    share: str | None = None

    @property
    def guesses(self) -> Sequence[str]:
        """The guesses or clues that were typed, or else the guesses that the share text spells."""
        if self.share is None or split_words(self.typed):
            return self.typed
        return guesses_in(self.share)

    @property
    def shows_mode(self) -> bool:
        """Whether the share text has a score, whose star or lack of one tells the mode."""
        return any(post.star is not None for post in posts_in(self.share or ""))

    def options(self, given: Options, note: Note = lambda _: None) -> Options:
        """Return the options for grading, with what the game itself shows of its puzzle."""
        usual, guesses = as_usual(given), split_words(self.guesses)
        check_guesses(len(guesses) // 2)  # each may have its colours beside it
        boards = given.boards or len(split_words([self.answer or ""])) or None
        if self.share is None:
            return replace(given, boards=boards)
        check_in_colours(usual.rule, "a share text")
        layouts, _ = layouts_meant(self.share, guesses, self.answer, boards, usual.alphabet)
        if len(counts := sorted({layout.boards for layout in layouts})) > 1:
            raise BadInput(
                f"the share text has games on {listed(map(str, counts), 'and')} boards for these "
                "guesses.",
                "Paste one alone, or add {boards}.",
            )
        given = replace(given, boards=boards or min(counts, default=None))
        if {layout.is_duel for layout in layouts} == {True} and not given.adversary:
            note("the share text has no limit on guesses, so it is graded against the adversary.")
            given = replace(given, adversary=True)
        stars = {layout.star for layout in layouts}
        if given.boards != 1 or given.mode or given.tree is not None:
            return given
        if stars == {False} and usual.mode not in (None, Mode.NORMAL):
            note("the share text has no star, so the game is graded in normal mode.")
            return replace(given, mode=Mode.NORMAL)
        if True not in stars:
            return given
        if False in stars:
            raise BadInput(
                "the share text has grids for these guesses both with and without a star.",
                "Paste one alone, or add {mode:hard} or {mode:normal}.",
            )
        note("the share text has a star, so the game is graded in hard mode.")
        return replace(given, mode="hard")

    def clues(self, advisor: Advisor) -> tuple[Shown, ...]:
        """Return the game's clues. Neither the guesses nor the answer need be in any list."""
        game, parts = advisor.game, clue_parts(self.guesses, advisor.game.alphabet)
        if not self._are_clues(parts, advisor):
            check_guesses(len(parts))
        if self.share is not None:
            check_in_colours(game.feedback, "a share text")
            return clues_from_share(advisor, parts, self.share, self.answer)
        if not parts or self._are_clues(parts, advisor):
            return advisor.clues(parts)
        if self.answer is None and advisor.has_luck:
            example = example_clue(game.alphabet, game.feedback)
            share = " or {share:FILE}" if game.feedback is COLOURS else ""
            raise BadInput(
                f"the guesses have no {game.feedback.noun}.",
                f"Add {{answer:{game.noun.upper()}}}{share}, or write each as {example}.",
            )
        answers = game.hidden_words(self.answer) if self.answer and advisor.has_luck else []
        clues = list[Shown]()
        for guess in parts:
            clues.append(advisor.clue_for(game.word(guess), answers, clues))
        # Only the last guess wins by reordering, since a player who went on had turned that off.
        if len(answers) == 1 and (last := clues[-1].guess) in reorderings(answers[0]):
            clues[-1] = game.clue_for(last, last)
        return advisor.clues(clues)

    def _are_clues(self, parts: list[str], advisor: Advisor) -> bool:
        """Return whether the parts include patterns.

        With an answer, a part is a guess if it is a listed word like BY, or if it would spell one
        colour in two ways, as GYPPY would with its Y and its P.
        """

        def is_colours(part: str) -> bool:
            signs = set(part.lower()) & COLOURS.typed.keys()
            mixed = part.isalpha() and len(signs) > len({COLOURS.typed[sign] for sign in signs})
            is_guess = self.answer and (mixed or advisor.setup.lists(part.lower()))
            return advisor.game.feedback.are_patterns(part) and not is_guess

        return any(":" in part for part in parts) or any(map(is_colours, parts[1::2]))
