"""Read whatever a player pastes into one box: a share text, guesses, clues and the answer."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, filterfalse, groupby
from typing import NamedTuple

from guesstree.errors import BadInput, counted, some_of
from guesstree.lists.builtin import numbers_like
from guesstree.play.advisor import Advisor
from guesstree.reading.chat import SYMBOLS, guesses_in, has_squares, row_widths
from guesstree.reading.played import Played
from guesstree.reading.share import layouts_meant
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.boards import Shown
from guesstree.rules.clues import clue_parts
from guesstree.rules.feedback import COLOURS, Feedback, check_in_colours

#: `answer: chord` or `The answers were A, B and C.`, up to the end of the line.
_ANSWER = re.compile(r"(?i)(?:\bthe\s+)?\banswers?(?:\s*:|\s+(?:was|were|is|are)\b:?)(.+)")
#: What may stand between the guesses of a series, or around it.
_PUNCTUATION = re.compile(r"[\s,;.!()|\"_>]+")
#: Dashes, arrows and slashes part words, but belong to an equation or to colours.
_DASHES = re.compile(r"[–—→➡•·]\ufe0f?|-+>|(?<!\S)[-/&+]+(?!\S)|(?<=[^\W\d_])[-/]+(?=[^\W\d_])")
_JOINING_WORDS = ("and", "then")
_NUMBERING = re.compile(r"(?m)^\s*\d\d?[.)]\s")
_LINK = re.compile(r"\S+://\S+|\S+\.\w+/\S*")
#: The name of a puzzle before its number or its score.
_TITLE = re.compile(r"(?i)\b(?:daily )?[^\W\d]\w*dle(?= +#?(?:\d|x/))")
#: Where no row of squares says how long a word is, shorter ones are taken for chat.
_USUAL_LENGTHS = range(4, 11)
#: So many of the longest series of words in a chat are tried against its rows.
_MOST_SERIES = 12
_MOST_NAMED = 20


class _Series(NamedTuple):
    """Words that stand together, with those `slips` among them that lack the game's `length`."""

    words: tuple[str, ...]
    slips: tuple[str, ...] = ()
    length: int = 0


def read_pasted(text: str, alphabet: Alphabet, rule: Feedback = COLOURS) -> Played:
    """Return the game in a text. Guesses with no colours and no answer end on the answer."""
    text, answer = _without_answer(text, rule)
    typed = _NUMBERING.sub(" ", text).replace(";", " ")
    parts = clue_parts([typed], alphabet.admitting(["="]) if numbers_like([typed]) else alphabet)
    if has_squares(text):
        check_in_colours(rule, "a share text")
        if clues := [part for part in parts if _is_clue(part, alphabet)]:
            return Played(clues, answer)
        return Played(_guesses_beside(text, answer, alphabet), answer, text)
    if not parts:
        raise BadInput("there is no game here. Paste its share text, or type its guesses.")
    are_pairs = len(parts) % 2 == 0 and all(_is_pattern(part, rule) for part in parts[1::2])
    if are_pairs or any(":" in part for part in parts):
        return Played(parts, answer)
    words = [part.strip(".") for part in _DASHES.sub(" ", " ".join(parts)).split() or parts]
    guesses = _unjoined(words, len(words[0]))
    return Played(guesses, answer or guesses[-1])


def clues_of_pasted(played: Played, advisor: Advisor) -> tuple[Shown, ...]:
    """Return a pasted game's clues. A refusal shows the words that were picked out of a chat."""
    try:
        return played.clues(advisor)
    except BadInput as fault:
        if played.share is not None and fault.option is None:
            fault.cause += f" {_as_read(played.guesses, advisor.game.alphabet)}"
        raise


def _unjoined(words: list[str], length: int) -> list[str]:
    """Return the words without each AND or THEN, unless it has the length of a guess."""
    return [word for word in words if word.lower() not in _JOINING_WORDS or len(word) == length]


def _without_answer(text: str, rule: Feedback) -> tuple[str, str | None]:
    """Return the text without the line that gives the answers, and those with commas between."""
    for found in _ANSWER.finditer(text):
        words = [word for word in re.split(r"[\s,;.!]+", found[1]) if word and word != "and"]
        if words and not _is_pattern(words[0], rule):  # ANSWER is a guess at six letters
            return text[: found.start()] + text[found.end() :], ",".join(words)
    return text, None


def _is_pattern(part: str, rule: Feedback) -> bool:
    return rule.are_patterns(part) and not set(part.lower()) >= set("yp")


def _is_clue(part: str, alphabet: Alphabet) -> bool:
    """Whether a part of a chat is a clue with its colours in letters, and so no time of day."""
    word, _, colours = part.partition(":")
    length = len(alphabet.letters(alphabet.fold(word)))
    return bool(re.fullmatch(rf"(?i)/*(?:[bgyp]{{{length}}}/*)+", colours))


def _guesses_beside(text: str, answer: str | None, alphabet: Alphabet) -> list[str]:
    """Return the guesses that are spelled out beside the rows, or that stand together elsewhere.

    A chat has other words too, so a series that agrees with the rows comes first. After it comes
    one that has a word for each row, even if some of those are mistyped.
    """
    lengths = sorted(row_widths(text) or _USUAL_LENGTHS)[:_MOST_SERIES]
    found = [series for length in lengths for series in _series_in(text, length, alphabet)]
    with suppress(BadInput):
        found.append(_Series(tuple(guesses_in(text))))
    longest = sorted(dict.fromkeys(reversed(found)), key=lambda series: -len(series.words))
    # Any word agrees with a win at the first guess, so a lone one counts only if there is no other.
    is_lone = all(len(series.words) == 1 or series.slips for series in found)
    fewest = 1 if is_lone and re.search(r"\b1/\d", text) else 2
    merits = {
        series: merit
        for series in longest[:_MOST_SERIES]
        if len(series.words) >= fewest and any(merit := _merit(series, text, answer, alphabet))
    }
    if not merits:
        raise BadInput(
            "the share text has your colours, but not your words. Type your guesses below it, "
            "in order.",
            option="guess",
        )
    words, slips, length = max(merits, key=merits.__getitem__)
    if slips:
        letters = counted(_length_of(slips[0], alphabet), "letter")
        cause = f"{alphabet.capitals(slips[0])} has {letters}, but this game's words have {length}."
        raise BadInput(f"{cause} {_as_read(words, alphabet)}")
    return list(words)


def _merit(series: _Series, text: str, answer: str | None, alphabet: Alphabet) -> tuple[bool, ...]:
    """Return whether a series agrees with the rows, has a word for each, and is free of slips."""
    words, slips, _ = series
    sound = next(word for word in words if word not in slips)
    mended = [sound if word in slips else word for word in words]
    layouts, agree = layouts_meant(text, mended, answer, None, alphabet)
    return agree and not slips, any(layout.height == len(words) for layout in layouts), not slips


def _as_read(guesses: Iterable[str], alphabet: Alphabet) -> str:
    """Return a sentence that shows which words of a text were taken for its guesses."""
    return f"The words read were {some_of(list(map(alphabet.capitals, guesses)), _MOST_NAMED)}."


def _series_in(text: str, length: int, alphabet: Alphabet) -> Iterator[_Series]:
    """Yield each run of words of this length, and each run of which at least half are.

    A run may go on over several lines. So it is also given line by line, and without the lines of
    chat that it may have run into.
    """

    def is_whole(token: str) -> bool:
        return _length_of(token, alphabet) == length

    def is_near(token: str) -> bool:
        return _length_of(token, alphabet) in range(max(length - 2, 2), length + 3)

    unnumbered = _NUMBERING.sub(" ", _TITLE.sub("#", _LINK.sub("#", text)))
    apart = re.sub(SYMBOLS, " # ", _DASHES.sub(" ", unnumbered))
    lines = [_unjoined(_PUNCTUATION.sub(" ", line).split(), length) for line in apart.splitlines()]
    for belongs in (is_whole, is_near):
        without_chat = [line if all(map(belongs, line)) else ["#"] for line in lines]
        for tokens in (*lines, chain(*without_chat), chain(*lines)):
            for words in (tuple(run) for is_run, run in groupby(tokens, belongs) if is_run):
                slips = tuple(filterfalse(is_whole, words))
                if 2 * len(slips) <= len(words):
                    yield _Series(words, slips, length)


def _length_of(token: str, alphabet: Alphabet) -> int:
    """Return the number of letters in a word or an equation, and zero for any other token."""
    word = alphabet.fold(token)
    is_word = alphabet.is_word(word) or word.isdecimal() or "=" in word
    return len(alphabet.letters(word)) if is_word else 0
