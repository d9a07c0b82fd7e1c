"""Which cells of a table are its words and their weights, and which are titles or remarks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import mode
from typing import NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.lists.rows import Row, Table, split_loosely
from guesstree.lists.weights import looks_numeric
from guesstree.rules.alphabet import is_word

#: The layout is judged from this many rows and cells of a row.
_SAMPLE = 200
#: Titles and headers are looked for in this many rows.
_TOP = 10

# What a header calls its columns, in English, Spanish, German, French, Russian and Turkish.
_WORD_NAME = re.compile(
    r"word(s|list)?|answers?|guess(es)?|solutions?|terms?|tokens?|lemma|entry|palabras?|wort|wörter"
    r"|mots?|слов[оа]|kel[iı]me(ler)?|sözcük"
)
_WEIGHT_NAME = re.compile(
    r"counts?|weights?|freq\w*|prob\w*|priors?|occurrences|frecuencia|peso|anzahl|gewicht"
    r"|häufigkeit|fréquence|частота|вес|sıklık|frekans"
)
_OTHER_NAME = re.compile(
    r"|rank|id|index|idx|no|nr|number|row|day|date|year|puzzle|game|length|unnamed"
)
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Entry(NamedTuple):
    """A row's word and weight as they are written, not yet checked."""

    number: int
    word: str
    weight: str | None = None


def find_entries(
    table: Table, length: int | None, weighted: bool, notes: list[str]
) -> Iterator[Entry]:
    """Every entry of the table. What is skipped or assumed goes into `notes`."""
    head = list(islice(table.rows, _SAMPLE))
    names = (_WORD_NAME, _WEIGHT_NAME, _OTHER_NAME)
    known = (
        [any(_says(name, cell) for name in names) for cell in head[0].cells[:_TOP]] if head else []
    )
    if not head or (len(head) == 1 and all(known) and re.match("(?i).*word", str(head[0].cells))):
        return iter(())  # a header alone
    body = [row.cells[:_SAMPLE] for row in head[len(head) // 2 :]]
    has_data = _has_digits(body) or (
        len(head) > 1 and any(map(_flags_in, list(zip(*body, strict=False))[1:]))
    )
    header = _header(head, has_data, table.delimiter)
    if header or has_data or _has_remarks(body, table.delimiter):
        return _from_columns(table, head, header, length, weighted, notes)
    return _from_every_cell(table, head, body, notes)


def could_be_heading(word: str) -> bool:
    """Whether a first line with only this word might be the name of the list."""
    return bool(_WORD_NAME.fullmatch(word.lower()))


# A list that is nothing but words


def _from_every_cell(
    table: Table, head: list[Row], body: list[list[str]], notes: list[str]
) -> Iterator[Entry]:
    pieces = [split_loosely(" ".join(cells)[:2000]) for cells in body]
    length = _usual_length(chain.from_iterable(pieces))
    one_a_line = _mostly(len(words) == 1 for words in pieces)
    if table.unit == "line":
        head = _below_titles(table, head, length, one_a_line, notes)
    for number, cells in chain(head, table.rows):
        words = cells if "".join(cells).isalpha() and all(cells) else split_loosely(" ".join(cells))
        if one_a_line and len(words) > 1 and any(len(word) != length for word in words):
            words = [" ".join(words)]  # a phrase: ICE CREAM doesn't list CREAM
        for word in words:
            yield Entry(number, word)


def _below_titles(
    table: Table, head: list[Row], length: int | None, one_a_line: bool, notes: list[str]
) -> list[Row]:
    """The rows of a list of words from the first that is neither a title nor a heading."""
    for start, row in enumerate(head[:-1][:_TOP]):
        words = split_loosely(" ".join(row.cells[:_SAMPLE]))
        unlike_the_rest = length is not None and not _mostly(len(w) == length for w in words)
        if len(words) > 1:
            named = one_a_line and (length is None or any(map(could_be_heading, words)))
            is_title = unlike_the_rest or named
        elif words and could_be_heading(words[0]):
            is_title = unlike_the_rest or _stands_apart(words[0], head[start + 1 :])
            if not is_title:
                notes.append(
                    f"{table.place(row.number)}: took {quoted(words[0])} for a word. "
                    "If it is a heading, put # before it."
                )
        else:
            is_title = row.cells[-1].endswith(":")
        if not is_title:
            return head[start:]
        notes.append(_skipped(table, row))
        if len(words) == 1 and could_be_heading(words[0]):
            return head[start + 1 :]
    return head[min(len(head) - 1, _TOP) :]


def _stands_apart(heading: str, rows: list[Row]) -> bool:
    """Whether letter case or alphabetical order shows that WORDS is not one of the words."""
    words = [row.cells[-1] for row in rows]
    cases = {(word.islower(), word.isupper()) for word in words}
    if len(cases) == 1 and (heading.islower(), heading.isupper()) not in cases:
        return True
    return len(words) > 3 and words == sorted(words) and heading > words[0]


# A list in columns


def _from_columns(
    table: Table,
    head: list[Row],
    header: Row | None,
    length: int | None,
    weighted: bool,
    notes: list[str],
) -> Iterator[Entry]:
    below = [row for row in head if not header or row.number > header.number]
    if not below:
        return
    body = below[min(len(below) // 2, _TOP) :]
    width = _usual_width([row.cells for row in body])
    names = _names(header, width, table.delimiter)
    columns = [[_cell(row, i) for row in body] for i in range(min(len(names), _SAMPLE))]
    place = table.place((header or body[0]).number or 1)
    word_at = _word_column(columns, names, length, place)
    weight_at = _weight_column(columns, names, word_at, below, place) if weighted else None
    if weighted:
        notes.extend(_column_notes(columns, names, word_at, weight_at, table.source))
    for i in range(0 if weighted else len(columns)):
        if False in _flags_in(_cell(row, i) for row in below):
            raise BadInput(
                f"{place}: column {i + 1} ({quoted(names[i] or columns[i][0], 20)}) says no to "
                "some words. Keep only the rows that you mean, without that column."
            )
    length = _usual_length(columns[word_at])

    def is_title(row: Row) -> bool:
        word = _cell(row, word_at)
        fits = is_word(word) and len(word) == (length or len(word))
        if weight_at is None:
            return not fits and (len(row.cells) != width or could_be_heading(word))
        weighed = looks_numeric(_cell(row, weight_at)) and len(row.cells) <= len(names)
        if header and row.number < header.number:
            return not (fits and weighed)
        return not weighed and (not fits or could_be_heading(word))

    at_the_top = True
    for index, row in enumerate(chain(head, table.rows)):
        if header and row.cells == header.cells:
            continue
        if at_the_top and index < _TOP and row is not head[-1] and is_title(row):
            notes.append(_skipped(table, row))
            continue
        at_the_top = False
        if len(row.cells) > len(names) and (weighted or not is_word(_cell(row, word_at))):
            raise BadInput(
                f"{table.place(row.number)}: {quoted(table.delimiter.join(row.cells))} has more "
                "cells than the other rows. Give one word a row, and numbers without separators."
            )
        weight = None if weight_at is None else _cell(row, weight_at)
        yield Entry(row.number, _cell(row, word_at), weight)


def _header(head: list[Row], has_data: bool, delimiter: str) -> Row | None:
    """The row near the top that names the most columns, if one does."""
    if head[0].number == 0:  # the keys of JSON objects
        return head[0]
    if delimiter == " " and not has_data:
        return None

    def known_names(row: Row) -> int:
        cells = row.cells[:_SAMPLE]
        if len(cells) < 2 or any(cell[:1].isdigit() for cell in cells):
            return 0
        if not has_data and (len(cells) > _TOP or len(set(map(len, cells))) == 1):
            return 0  # a row of words, one of which happens to be WORDS or COUNT
        return sum(_says(_WORD_NAME, cell) or _says(_WEIGHT_NAME, cell) for cell in cells)

    best = max(head[:-1][:_TOP] or head, key=known_names)
    alone = len(head) == 1
    return best if known_names(best) > alone and (not alone or len(best.cells) == 2) else None


def _names(header: Row | None, width: int, delimiter: str) -> Sequence[str | None]:
    """The name of each column, or None where there is no telling."""
    if header is None or (delimiter == " " and len(header.cells) != width):
        return [None] * width
    return [*header.cells, *[None] * (width - len(header.cells))]


def _word_column(
    columns: list[list[str]], names: Sequence[str | None], length: int | None, place: str
) -> int:
    """The column that is named for words, or else the one with the most different words."""
    words = [() if _flags_in(column) else set(filter(is_word, column)) for column in columns]
    variety = [len(own) + sum(len(word) == length for word in own) for own in words]
    named = [i for i in range(len(columns)) if variety[i] and _says(_WORD_NAME, names[i])]
    best, *others = sorted(named or range(len(columns)), key=lambda i: -variety[i])
    length = _usual_length(columns[best])
    for rival in others:
        if length and variety[rival] == variety[best] and _usual_length(columns[rival]) == length:
            raise BadInput(
                f"{place}: columns {best + 1} and {rival + 1} both hold words. "
                "Keep one of them, or head only one `word`."
            )
    return best


def _weight_column(
    columns: list[list[str]], names: Sequence[str | None], word_at: int, rows: list[Row], place: str
) -> int | None:
    """The column that is named for weights, or else the only one of numbers that is no index."""
    others = [i for i in range(len(columns)) if i != word_at and any(columns[i])]
    numeric = [i for i in others if _mostly(map(looks_numeric, filter(None, columns[i])))]
    named = [i for i in others if _says(_WEIGHT_NAME, names[i]) and _has_digits([columns[i]])]
    unnamed = [i for i in numeric if names[i] is None]
    if named and unnamed:  # a header with too few names: an unquoted 1,234 or 0,5
        found = sorted({*named, *unnamed})
    else:
        found = named or [
            i
            for i in numeric
            if not _says(_OTHER_NAME, names[i])
            and not (i < word_at and _counts_up([_cell(row, i) for row in rows]))
        ]
    if len(found) > 1:
        raise BadInput(
            f"{place}: columns {found[0] + 1} and {found[1] + 1} could both be the weights. Keep "
            "one, or head only one `weight`; if they are one number, write it like 1234.5."
        )
    return found[0] if found else None


def _column_notes(
    columns: list[list[str]],
    names: Sequence[str | None],
    word_at: int,
    weight_at: int | None,
    source: str,
) -> Iterator[str]:
    def label(i: int) -> str:
        return f"column {i + 1} ({quoted(names[i] or max(columns[i]), 20)})"

    others = (i for i in range(len(columns)) if i not in (word_at, weight_at))
    unused = [i for i in others if any(columns[i]) and _flags_in(columns[i]) != {True}]
    if unused:
        more = f" and {len(unused) - 3} more" if unused[3:] else ""
        yield f"{source}: ignored {', '.join(map(label, unused[:3]))}{more}."
    if weight_at is not None:
        as_expected = names[weight_at] is None and weight_at == word_at + 1
        if not as_expected and not _says(_WEIGHT_NAME, names[weight_at]):
            yield f"{source}: took {label(weight_at)} for the weights."


# What rows and cells look like


def _has_digits(body: list[list[str]]) -> bool:
    """Whether the rows have numbers or dates beside their words."""

    def numeric(cell: str) -> bool:
        return looks_numeric(cell) or bool(re.match(r"\d+[-/.]\d", cell))

    return _mostly(len(cells) > 1 and any(map(numeric, cells)) for cells in body)


def _has_remarks(body: list[list[str]], delimiter: str) -> bool:
    """Whether what follows each row's word is a meaning or a label, rather than more words."""
    rest = [cell for cells in body if cells[0] for cell in cells[1:] if cell]
    if len(body) < 2 or len(rest) < len(body):
        return False
    if length := _usual_length(cells[0] for cells in body):
        pieces = chain.from_iterable(split_loosely(cell[:200]) for cell in rest)
        return _usual_length(pieces) != length
    return len(set(rest)) * 2 <= len(rest) or (delimiter != " " and not _mostly(map(is_word, rest)))


def _flags_in(cells: Iterable[str]) -> set[bool]:
    """What a column of nothing but true and false, or yes and no, says."""
    said = {cell.strip("<>").lower() for cell in cells} - {""}
    return set(map(_FLAGS.__getitem__, said)) if said <= _FLAGS.keys() else set()


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))


def _usual_length(cells: Iterable[str]) -> int | None:
    """The length that three words in four have, if one does."""
    lengths = Counter(len(cell) for cell in cells if is_word(cell))
    return next((n for n, count in lengths.items() if count * 4 >= lengths.total() * 3), None)


def _usual_width(body: list[list[str]]) -> int:
    return mode(sorted(map(len, body), reverse=True))  # the wider, in a tie


def _says(names: re.Pattern[str], cell: str | None) -> bool:
    """Whether a header's cell is one of the names. In `word count` the last name decides."""
    if cell is None:
        return False
    terms = re.findall(r"[^\W\d_]+", cell[:100].replace("İ", "i").lower()) or [""]
    kinds = (_WORD_NAME, _WEIGHT_NAME, _OTHER_NAME)
    known = [kind for term in terms for kind in kinds if kind.fullmatch(term)]
    return known[-1:] == [names]


def _mostly(facts: Iterable[bool]) -> bool:
    """Whether at least half hold."""
    held = list(facts)
    return sum(held) * 2 >= len(held)


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _skipped(table: Table, row: Row) -> str:
    return f"{table.place(row.number)}: skipped {quoted(' '.join(row.cells).strip())} as a heading."
