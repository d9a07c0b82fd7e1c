"""Read a tree as others write it: a line for each answer, as text or as paths.

    text    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                            BGYYB3 pygmy GGGGG4
    paths   salet,courd,nymph,whiff

The turn after each pattern says how much of the line above a line repeats, so the width of the
blanks never matters. A line that is written out in full needs no turns, and its colours may be any
that a clue may have. A pattern of counts has a full stop before its turn, as in `1122 10.1`.
Whether the lines make a sound tree is for `importing` to say.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice
from statistics import mode
from typing import NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.rules.alphabet import APOSTROPHES, PLAIN, Alphabet, is_word
from guesstree.rules.feedback import COLOURS, Feedback
from guesstree.rules.words import LENGTHS, MOST_WORDS

#: This is deeper than any tree that learns from every guess, and shallow enough for a JSON parser.
MOST_TURNS = 300

_MOST_LINES = 3 * MOST_WORDS  # leaves room for blank lines and comments
_LONGEST_LINE = 100 * MOST_TURNS
_SAMPLE = 50  # lines read to tell the format and the opener

_NO_CELL = r"""\s,:;|"“”\[\]\ufeff\u200b\x1a"""
_FORMATS = (
    "Give the tree as text (salet BBBBB1 courd GGGGG2) or as paths (salet,courd), "
    "with a line for each answer."
)
_OTHER_RULES = "If it is not in Wordle's colours, add its {puzzle}."


class Line(NamedTuple):
    """One answer's game."""

    number: int
    #: The guesses as the file spells them, since only the game's alphabet says what a capital I is.
    guesses: list[str]
    #: A pattern for each guess; none in the paths format.
    patterns: list[int]


class _Row(NamedTuple):
    number: int
    cells: list[str]


class _Shown(NamedTuple):
    pattern: str
    turn: int | None


class Listing(NamedTuple):
    #: The name of the file, for messages.
    source: str
    lines: list[Line]
    #: What the reader left out, for the user to see.
    notes: tuple[str, ...]

    @property
    def usual_word(self) -> str:
        """A word that shows the length of the game, even if the first word is mistyped."""
        words = [word for line in self.lines[:_SAMPLE] for word in line.guesses[::-1]]
        ((length, _),) = Counter(map(len, words)).most_common(1)
        return next(word for word in words if len(word) == length)


def parse_listing(
    text: str, source: str, alphabet: Alphabet = PLAIN, rule: Feedback = COLOURS
) -> Listing:
    """Read the games in a text of either format, or raise BadInput with the faulty line."""
    if re.match(r"(?:\s|#.*+)*+\[?\s*+\{", text):
        if '"guesstree-tree"' in text[:1000]:
            raise BadInput(f"{source} is JSON, not text or paths. A tree file needs no import.")
        raise BadInput(f"{source} is JSON, and this format is not read. {_FORMATS}")
    rows = _rows(text, source, alphabet)
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        raise BadInput(f"{source} has no moves. Give a line for each answer, as salet,brond,aback.")
    length = _length_of_text(sample, alphabet, rule)
    if not length and not _are_paths(sample, alphabet):
        raise BadInput(f"{source} is in a format that is not read. {_FORMATS}", _OTHER_RULES)
    body = _below_heading(sample, length, rule)
    lines: list[Line] = []
    for row in chain(body, rows):
        try:
            above = lines[-1] if lines else Line(0, [], [])
            lines.append(
                _text_line(row, above, length, rule) if length else Line(row.number, row.cells, [])
            )
            if len(lines[-1].guesses) > MOST_TURNS:
                raise BadInput(
                    f"it has over {MOST_TURNS} guesses. Give each answer a line of its own."
                )
        except BadInput as error:
            raise error.at(f"{source}, line {row.number}: ") from None
    skipped = [row.number for row in sample[: len(sample) - len(body)]]
    notes = tuple(f"{source}, line {number}: skipped as a heading." for number in skipped)
    return Listing(source, lines, notes)


def _rows(text: str, source: str, alphabet: Alphabet) -> Iterator[_Row]:
    """Yield the cells of each line that has any, without comments, quotes and padding."""
    quotes = "" if set(APOSTROPHES) & set("".join(alphabet.own_letters)) else "'‘’"
    cell = re.compile(f"[^{_NO_CELL}{quotes}]+")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        raise BadInput(f"{source} has over {_MOST_LINES:,} lines. Give one line for each answer.")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise BadInput(
                f"{source}, line {number}: this is longer than any game. "
                "Give each answer a line of its own."
            )
        if cells := cell.findall(line.partition("#")[0]):
            yield _Row(number, cells)


def _length_of_text(rows: list[_Row], alphabet: Alphabet, rule: Feedback) -> int:
    """Return the length of the words if the rows are in the text format, and otherwise 0."""
    games = [row for row in rows if _ends_with_win(row, alphabet, rule)]
    has_turns = any(re.fullmatch(r"(?i)(g+|[0-9]+\.)[0-9]+", row.cells[-1]) for row in games)
    # In paths only one line can end with a word such as GG.
    if not has_turns and len(games) < min(2, len(rows)):
        return 0
    return mode(_size(row.cells[-2], alphabet) for row in games) if games else 0


def _ends_with_win(row: _Row, alphabet: Alphabet, rule: Feedback) -> bool:
    if len(row.cells) < 2 or (length := _size(row.cells[-2], alphabet)) not in LENGTHS:
        return False
    with suppress(BadInput):
        shown = _shown_in(row.cells[-1], length, rule)
        return bool(shown and rule.parse(shown.pattern, length) == rule.win(length))
    return False


def _are_paths(rows: list[_Row], alphabet: Alphabet) -> bool:
    """Whether at least half of the rows start with one word, and go on with words of its length."""
    ((opener, _),) = Counter(PLAIN.fold(row.cells[0]) for row in rows).most_common(1)
    size = _size(opener, alphabet)
    games = [
        row
        for row in rows
        if PLAIN.fold(row.cells[0]) == opener and _size(row.cells[-1], alphabet) == size
    ]
    return size > 1 and any(map(str.isalnum, opener)) and 2 * len(games) >= len(rows)


def _size(word: str, alphabet: Alphabet) -> int:
    return len(alphabet.letters(alphabet.fold(word)))


def _shown_in(cell: str, length: int, rule: Feedback) -> _Shown | None:
    """Return the pattern in a cell, and the turn after it. The pattern may be digits too."""
    if _turn_stop(rule):
        pattern, _, turn = cell.partition(".")
    else:
        pattern = cell[:length] if cell.isdecimal() else cell.rstrip("0123456789")
        turn = cell.removeprefix(pattern)
    is_pattern = len(pattern) > 1 and rule.is_pattern(pattern) and re.fullmatch(r"\d{0,3}", turn)
    return _Shown(pattern, int(turn) if turn else None) if is_pattern else None


def pattern_cell(rule: Feedback, pattern: int, length: int, turn: int | None) -> str:
    """Return a pattern as the text format has it, with its turn if there is one."""
    return rule.spell(pattern, length).upper() + (f"{_turn_stop(rule)}{turn}" if turn else "")


def _turn_stop(rule: Feedback) -> str:
    """Return what stands between a pattern and its turn: a full stop, if both are digits."""
    return "." if rule.spell(0, 2).isdecimal() else ""


def _below_heading(rows: list[_Row], length: int, rule: Feedback) -> list[_Row]:
    """Return the rows under any title or column names. No game can go missing unseen this way."""
    if length:
        has_pattern = [any(_shown_in(cell, length, rule) for cell in row.cells) for row in rows]
        return rows[has_pattern.index(True) :] if any(has_pattern) else []
    ((opener, _),) = Counter(PLAIN.fold(row.cells[0]) for row in reversed(rows)).most_common(1)

    def is_heading(row: _Row) -> bool:
        words = [cell for cell in map(PLAIN.fold, row.cells) if len(cell) == len(opener)]
        is_game = 2 * sum(map(is_word, words)) > len(row.cells) or words == row.cells[1:] != []
        return PLAIN.fold(row.cells[0]) != opener and not is_game

    return list(dropwhile(is_heading, rows)) if is_word(opener) else rows


def _text_line(row: _Row, above: Line, length: int, rule: Feedback) -> Line:
    """Read a row of alternating guesses and patterns. The turns before it are the line above's."""
    opening = _shown_in(row.cells[0], length, rule)
    guess_repeated = bool(opening and opening.turn is not None)
    first = opening if guess_repeated else _shown_in("".join(row.cells[1:2]), length, rule)
    if first is None:
        example = f"salet {pattern_cell(rule, 0, 5, 1)}"
        raise BadInput(f"{quoted(row.cells[0])} has no {rule.noun}. Write them as in {example}.")
    repeated = max((first.turn or 1) - 1, 0)
    if (guess_repeated or repeated) and repeated >= len(above.guesses):
        raise BadInput(
            f"it starts at turn {repeated + 1}, which the line above does not lead to. "
            "Write the line out in full."
        )
    cells = [above.guesses[repeated], *row.cells] if guess_repeated else row.cells
    patterns = above.patterns[:repeated]
    for turn, cell in enumerate(cells[1::2], repeated + 1):
        shown, due = _shown_in(cell, length, rule), None if first.turn is None else turn
        if shown is None or shown.turn != due:
            raise BadInput(
                f"{quoted(cell)} stands where the {rule.noun} of turn {turn} belong. "
                f"Write them as in {pattern_cell(rule, 0, length, due)}."
            )
        patterns.append(rule.parse(shown.pattern, length))
    if len(cells) % 2 or patterns[-1] != rule.win(length):
        win = pattern_cell(rule, rule.win(length), length, None)
        raise BadInput(f"it stops before the win. End it with the answer and {win}.")
    return Line(row.number, above.guesses[:repeated] + cells[::2], patterns)
