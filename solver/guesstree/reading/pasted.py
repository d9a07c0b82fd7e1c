"""Read whatever a player pastes into one box: a share text, guesses, clues and the answer."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import groupby

from guesstree.errors import BadInput
from guesstree.lists.builtin import numbers_like
from guesstree.reading.chat import SYMBOLS, guesses_in, has_squares, row_widths
from guesstree.reading.played import Played
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.clues import clue_parts
from guesstree.rules.feedback import COLOURS

#: `answer: chord` or `The answers were A, B and C.`, up to the end of the line.
_ANSWER = re.compile(r"(?i)(?:\bthe\s+)?\banswers?(?:\s*:|\s+(?:was|were|is|are)\b:?)(.+)")
#: What may stand between the guesses of a series, or around it.
_PUNCTUATION = re.compile(r"[\s,;.!()|\"_>]+")
_NUMBERING = re.compile(r"(?m)^\s*\d\d?[.)]\s")
_LINK = re.compile(r"\S+://\S+|\S+\.\w+/\S*")
#: Where no row of squares says how long a word is, shorter ones are taken for chat.
_USUAL_LENGTHS = range(4, 11)


def read_pasted(text: str, alphabet: Alphabet) -> Played:
    """Return the game in a text. Guesses with no colours and no answer end on the answer."""
    text, answer = _without_answer(text)
    typed = _NUMBERING.sub(" ", text).replace(";", " ")
    parts = clue_parts([typed], alphabet.admitting(["="]) if numbers_like([typed]) else alphabet)
    if has_squares(text):
        if clues := [part for part in parts if _is_clue(part, alphabet)]:
            return Played(clues, answer)
        return Played(_guesses_beside(text, alphabet), answer, text)
    if not parts:
        raise BadInput("there is no game here. Paste its share text, or type its guesses.")
    are_pairs = len(parts) % 2 == 0 and all(map(_are_colours, parts[1::2]))
    if are_pairs or any(":" in part for part in parts):
        return Played(parts, answer)
    guesses = [part.strip(".") for part in parts]
    return Played(guesses, answer or guesses[-1])


def _without_answer(text: str) -> tuple[str, str | None]:
    """Return the text without the line that gives the answers, and those with commas between."""
    for found in _ANSWER.finditer(text):
        words = [word for word in re.split(r"[\s,;.!]+", found[1]) if word and word != "and"]
        if words and not _are_colours(words[0]):  # ANSWER is a guess in a game of six letters
            return text[: found.start()] + text[found.end() :], ",".join(words)
    return text, None


def _are_colours(part: str) -> bool:
    return COLOURS.is_pattern(part.replace("/", "")) and not set(part.lower()) >= set("yp")


def _is_clue(part: str, alphabet: Alphabet) -> bool:
    """Whether a part of a chat is a clue with its colours in letters, and so no time of day."""
    word, _, colours = part.partition(":")
    length = len(alphabet.letters(alphabet.fold(word)))
    return bool(re.fullmatch(rf"(?i)/*(?:[bgyp]{{{length}}}/*)+", colours))


def _guesses_beside(text: str, alphabet: Alphabet) -> list[str]:
    """Return the guesses that are spelled out beside the rows, or that stand together elsewhere."""
    together = _longest_series(text, row_widths(text) or _USUAL_LENGTHS, alphabet)
    with suppress(BadInput):
        if len(spelled := guesses_in(text)) >= len(together):
            return spelled
    is_won_at_once = len(together) == 1 and re.search(r"\b1/\d", text)
    if len(together) < 2 and not is_won_at_once:
        raise BadInput(
            "the share text has your colours, but not your words. Type your guesses below it, "
            "in order.",
            option="guess",
        )
    return together


def _longest_series(text: str, lengths: Collection[int], alphabet: Alphabet) -> list[str]:
    """Return the longest unbroken series of words of one of these lengths; of equals, the last."""

    def length_of(token: str) -> int:
        word = alphabet.fold(token)
        is_word = alphabet.is_word(word) or word.isdecimal() or "=" in word
        return len(alphabet.letters(word)) if is_word else 0

    apart = re.sub(SYMBOLS, " # ", _NUMBERING.sub(" ", _LINK.sub("#", text)))
    tokens = filter(None, _PUNCTUATION.split(apart))
    series = [list(words) for length, words in groupby(tokens, length_of) if length in lengths]
    return max(reversed(series), key=len, default=[])
