"""Word lists as people save them. Nothing is dropped or assumed without a note."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, counted, quoted
from guesstree.files import MEGABYTE, read_bytes
from guesstree.lists import hunspell
from guesstree.lists.columns import Entry, could_be_heading, find_entries
from guesstree.lists.encodings import decode
from guesstree.lists.rows import Table, read_table
from guesstree.lists.signs import Disguise, has_symbols
from guesstree.lists.weights import Weight, as_integers, read_weights
from guesstree.rules.alphabet import MOST_LETTERS, PLAIN, SYMBOLS, Alphabet, composed, new_alphabet
from guesstree.rules.words import LENGTHS, MOST_WORDS, WordList

MOST_BYTES = 32 * MEGABYTE

_NOT_A_WORD = 0  # in place of a length
_SAMPLE = 50_000  # characters
#: Ways to read a list that was refused: an option, its value, and the two as they are typed.
_OPTIONS = [
    ("ignore_accents", True, "--ignore-accents"),
    *(("tiles", kind, f"--tiles {kind}") for kind in ("clusters", "jamo")),
    ("own_letters", "'", """--own-letters "'\""""),
    *(("own_letters", own, f"--own-letters {own}") for own in ("ij", "ch", "dž,lj,nj")),
]
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "итого", "всего", "toplam")


def read_list(
    path: Path, length: int | None = None, alphabet: Alphabet = PLAIN, bare: bool = False
) -> WordList:
    """The words in a file, as `parse_list` finds them."""
    notes: list[str] = []
    content, source = read_bytes(path, "word list", MOST_BYTES), str(path)
    if affixes := hunspell.affixes_of(path):
        text = hunspell.stems(*hunspell.decoded(content, affixes, source), source, notes)
    else:
        text = decode(content, source, notes)
    found = parse_list(text, source, length, alphabet, bare)
    return found._replace(notes=(*notes, *found.notes))


def parse_list(
    text: str,
    source: str,
    length: int | None = None,
    alphabet: Alphabet = PLAIN,
    bare: bool = False,
) -> WordList:
    """The words in a text, with their weights if it has any. `source` names it in messages.

    `length` picks the words of that length. Without it, all the words must be of one length.
    `alphabet` has what the options and the game's other lists show: a short text may not.
    A `bare` list, as of past answers, has no weights to seek and may be empty.
    """
    if length is not None and length not in LENGTHS:
        raise BadInput(f"words cannot have {length} letters. Choose a length from 2 to 10.")
    text = composed(text, source)
    alphabet = alphabet._replace(dotless=alphabet.dotless or _is_turkish(text))
    try:
        found = _clean_list(text, length, alphabet) or _any_list(
            text, source, length, alphabet, bare
        )
    except BadInput as refusal:
        if alphabet.symbols or not has_symbols(text):
            raise BadInput(f"{refusal}{_option_for(text, length, alphabet)}") from None
        return parse_list(text, source, length, alphabet._replace(symbols=SYMBOLS), bare)
    if (
        letters := len(set(chain.from_iterable(map(alphabet.letters, found.words))))
    ) > MOST_LETTERS:
        way_out = "Add --tiles jamo" if re.search("[가-힣]", text) else "Use a smaller alphabet"
        raise BadInput(
            f"{source} uses {letters:,} different letters, over the limit of {MOST_LETTERS}. "
            f"{way_out}."
        )
    return found


def _option_for(text: str, length: int | None, alphabet: Alphabet) -> str:
    """A sentence that names the option under which a refused text is one list, if there is one."""
    head = text if len(text) < _SAMPLE else text[:_SAMPLE].rpartition("\n")[0]

    def reads(options: dict[str, Any]) -> bool:
        with suppress(BadInput):
            other = new_alphabet(**alphabet.options | options)
            return length in (None, len(other.letters(_any_list(head, "", None, other).words[0])))
        return False

    flags = (flag for option, value, flag in _OPTIONS if reads({option: value}))
    flag = None if reads({}) else next(flags, None)
    return f" With {flag}, its words are all of one length." if flag else ""


def _clean_list(text: str, length: int | None, alphabet: Alphabet) -> WordList | None:
    """A short cut for the usual file: distinct lower-case words of one length, one a line."""
    words = text.split("\n", MOST_WORDS)
    if not words[-1]:
        words.pop()
    lengths, letters = set(map(len, words)), "".join(words)
    if len(lengths) != 1 or not lengths <= ({length} if length else set(LENGTHS)):
        return None
    plain = alphabet.is_literal(letters) and alphabet.is_word(letters)
    headed = could_be_heading(words[0]) or words[0].isalpha() != letters.isalpha()
    clean = plain and letters == PLAIN.fold(letters) and not headed
    return (
        WordList(tuple(sorted(words)))
        if clean and len(set(words)) == len(words) <= MOST_WORDS
        else None
    )


def _any_list(
    text: str, source: str, length: int | None, alphabet: Alphabet, bare: bool = False
) -> WordList:
    notes: list[str] = []
    disguise = Disguise(text, alphabet)
    try:
        table = read_table(disguise.text, source, notes)
        found = find_entries(table, length, not bare, notes)
        if not (first := list(islice(found, 1))) and bare:
            return WordList(())
        lifted = (e._replace(word=disguise.lifted(e.word)) for e in chain(first, found))
        listed = _listed(_pick(lifted, table, length, alphabet, notes), table, notes)
    except BadInput as refusal:
        raise BadInput(disguise.lifted(str(refusal))) from None
    return listed._replace(notes=tuple(map(disguise.lifted, notes)))


def _listed(entries: list[Entry], table: Table, notes: list[str]) -> WordList:
    if entries[0].weight is None:
        words = tuple(sorted({entry.word for entry in entries}))
        if repeats := len(entries) - len(words):
            notes.append(f"{table.source}: left out {counted(repeats, 'repeated word')}.")
        return WordList(words)
    weight = _weigh(entries, table, notes)
    words, weightless = (tuple(w for w in sorted(weight) if bool(weight[w]) == b) for b in (1, 0))
    if not words:
        raise BadInput(f"{table.source} has no weight above zero. Give some, or none at all.")
    if weightless:
        notes.append(
            f"{table.source}: took {counted(len(weightless), 'word')} of no weight, such as "
            f"{quoted(weightless[0])}, for guesses alone."
        )
    weights, scale = as_integers([weight[word] for word in words], table.source, notes)
    return WordList(words, weights, scale, weightless=weightless)


def _is_turkish(text: str) -> bool:
    """Whether the text is in an alphabet with two i's, rather than borrowing a word from one."""
    if text.isascii():
        return False
    telling = "ıİğĞ" if "ă" in text or "Ă" in text else "ıİğĞşŞ"  # Romanian has Ş too
    return sum(map(text.count, telling)) * 500 > len(text)


def _pick(
    entries: Iterable[Entry], table: Table, length: int | None, alphabet: Alphabet, notes: list[str]
) -> list[Entry]:
    """The entries that are words of the list's length, in their one spelling; at least one."""
    picked: list[Entry] = []
    distinct: set[str] = set()
    counts: Counter[int] = Counter()
    firsts: dict[int, Entry] = {}
    wanted, capital_i = length, False
    for entry in entries:
        word = alphabet.fold(entry.word)
        size = len(alphabet.letters(word)) if alphabet.is_word(word) else _NOT_A_WORD
        counts[size] += 1
        firsts.setdefault(size, entry)
        wanted = wanted or size
        if size and size == wanted:
            picked.append(Entry(entry.number, word, entry.weight))
            distinct.add(word)
            capital_i = capital_i or "I" in entry.word
            if len(distinct) > MOST_WORDS:
                raise BadInput(
                    f"{table.source} is over the limit of {MOST_WORDS:,} words. Use a shorter list."
                )
    _check_lengths(counts, firsts, table, length)
    if alphabet.dotless and capital_i:
        notes.append(f"{table.source}: read I as the capital of ı, as in Turkish.")
    notes.extend(_left_out(counts, firsts, table, wanted or 0))
    return picked


def _check_lengths(
    counts: Counter[int], firsts: dict[int, Entry], table: Table, length: int | None
) -> None:
    """Refuse a list unless it is plain which of its entries are the words."""
    lengths = sorted(set(counts) - {_NOT_A_WORD})
    # A dictionary has the likes of DON'T and X-RAY. In a list of one length they are mistakes,
    # unless a length was asked for and they are the few.
    are_few = length is not None and 2 * counts[_NOT_A_WORD] < counts.total()
    if _NOT_A_WORD in counts and len(lengths) < 2 and not are_few:
        number, word, _ = firsts[_NOT_A_WORD]
        fault = f"{quoted(word)} is not a word" if word else "this row has no word"
        raise BadInput(f"{table.place(number)}: {fault}. Use letters only, or remove it.")
    if not lengths:
        raise BadInput(f"{table.source} has no words. Put one word on each line.")
    commonest = sorted(lengths, key=lambda size: -counts[size])
    found = ", ".join(
        f"{size} ({counted(counts[size], 'word')})" for size in sorted(commonest[:12])
    )
    if length is None and len(lengths) > 1:
        number, word, _ = min(
            (firsts[size] for size in commonest[1:]), key=lambda entry: entry.number
        )
        raise BadInput(
            f"{table.place(number)}: {quoted(word)} is not of the usual length; the lengths found "
            f"are {found}. Pick one with --length, or correct the list."
        )
    if length is not None and length not in lengths:
        raise BadInput(
            f"{table.source} has no words of {length} letters; the lengths found are {found}. "
            "Give lists, words and --length that agree."
        )
    if length is None and lengths[0] not in LENGTHS:
        number, word, _ = firsts[lengths[0]]
        raise BadInput(
            f"{table.place(number)}: {quoted(word)} has {counted(lengths[0], 'letter')}. "
            "Use words of 2 to 10 letters."
        )


def _left_out(
    counts: Counter[int], firsts: dict[int, Entry], table: Table, length: int
) -> Iterable[str]:
    def note(sizes: set[int], noun: str, reason: str) -> str:
        first = min((firsts[size] for size in sizes), key=lambda entry: entry.number)
        return (
            f"{table.source}: left out {counted(sum(counts[size] for size in sizes), noun)} "
            f"{reason}, such as {quoted(first.word)} ({table.unit} {first.number})."
        )

    if others := set(counts) - {length, _NOT_A_WORD}:
        yield note(others, "word", f"not of {length} letters")
    if _NOT_A_WORD in counts:
        yield note({_NOT_A_WORD}, "item", "with more than letters")


def _weigh(entries: list[Entry], table: Table, notes: list[str]) -> dict[str, Weight]:
    """Each word's weight. A repeated row counts once, and a word's different weights add up."""
    weights = read_weights([(entry.number, entry.weight or "") for entry in entries], table, notes)
    last = entries[-1]
    if last.word in _TOTALS and len(entries) > 2 and weights[-1] == sum(weights[:-1]):
        notes.append(
            f"{table.place(last.number)}: skipped {quoted(last.word)} as the column's sum."
        )
        weights.pop()
    rows = dict.fromkeys(zip((entry.word for entry in entries), weights, strict=False))
    by_word: dict[str, Weight] = {}
    added = []
    for word, weight in rows:
        if word in by_word:
            added.append(word)
        by_word[word] = by_word[word] + weight if word in by_word else weight
    if repeats := len(weights) - len(rows):
        notes.append(f"{table.source}: left out {counted(repeats, 'repeated row')}.")
    if added:
        notes.append(
            f"{table.source}: added up the different weights of "
            f"{counted(len(set(added)), 'repeated word')}, such as {quoted(added[0])}."
        )
    return by_word
