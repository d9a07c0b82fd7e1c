"""Wordle's rule colours each tile: green in its place, yellow if it belongs elsewhere, or grey."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from guesstree.rules.alphabet import Alphabet
from guesstree.rules.feedback.rule import Mark, MarksEachTile

if TYPE_CHECKING:
    from guesstree.rules.feedback.matrix import Letters, Numbers, Patterns

GREY, YELLOW, GREEN = range(3)


class Colours(MarksEachTile):
    name = noun = "colours"
    legend = "g for green, y for yellow and b for grey"
    marks = (
        Mark("b", "grey", 0, "grey", "⬛"),
        Mark("y", "yellow", 1, "yellow", "🟨"),
        Mark("g", "green", 2, "green", "🟩"),
    )
    #: High-contrast games show orange for green and blue for yellow, and those with equations
    #: purple for yellow.
    typed: ClassVar = {
        **dict.fromkeys("b0.-_x⬛⬜", GREY),
        **dict.fromkeys("yp1🟨🟦🟪", YELLOW),
        **dict.fromkeys("g2🟩🟧", GREEN),
    }
    reveals_traits = letters_are_alike = places_are_alike = True

    @property
    def stamp(self) -> dict[str, str]:
        """A file that names no rule is for this one."""
        return {}

    def score(self, guess: Sequence[str], answer: Sequence[str]) -> int:
        """Return the greens first, then yellows from the left while unclaimed letters last."""
        if guess == answer:
            return self.win(len(guess))
        unclaimed = [right for played, right in zip(guess, answer, strict=True) if played != right]
        pattern = 0
        for place, played in enumerate(guess):
            pattern *= 3
            if played == answer[place]:
                pattern += GREEN
            elif played in unclaimed:
                unclaimed.remove(played)
                pattern += YELLOW
        return pattern

    def matrix(self, answers: "Letters", guesses: "Letters") -> "Patterns":
        from guesstree.rules.feedback.matrix import summed_by_letter

        return summed_by_letter(_share_of_letter, self.outcomes(answers.shape[1]), answers, guesses)

    def why_impossible(
        self, letters: Sequence[str], pattern: int, alphabet: Alphabet
    ) -> str | None:
        tiles = zip(letters, self.tiles(pattern, len(letters)), strict=True)
        open_tiles = [(letter, colour) for letter, colour in tiles if colour != GREEN]
        for letter in dict(open_tiles):
            shown = [colour for other, colour in open_tiles if other == letter]
            if shown != sorted(shown, reverse=True):
                return f"a grey {alphabet.capitals(letter)} cannot come before a yellow one"
            if shown.count(YELLOW) > len(open_tiles) - len(shown):
                return f"the yellow {alphabet.capitals(letter)} has nowhere else to go"
        return None


def _share_of_letter(played: "Numbers", right: "Numbers") -> "Numbers":
    spare, astray = right > played, played > right
    yellow = astray & (astray.cumsum(axis=1) <= spare.sum(axis=1)[:, None])
    colours = GREEN * played * right + YELLOW * yellow
    return colours @ [3**place for place in reversed(range(len(right)))]


COLOURS = Colours()
