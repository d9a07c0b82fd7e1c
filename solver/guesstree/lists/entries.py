"""Turn the entries of a list into its words and weights. Nothing is left out without a note."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sized
from itertools import chain, pairwise

from guesstree.errors import BadInput, Note, as_flag, counted, quoted, with_options
from guesstree.lists.columns import are_codes
from guesstree.lists.tables import ListEntry
from guesstree.lists.weights import Weight, as_integers, read_weights
from guesstree.rules.alphabet import MOST_LETTERS, SYMBOLS, Alphabet
from guesstree.rules.tiling import Tiles
from guesstree.rules.words import LENGTHS, MOST_WORDS, WordList

#: These stand for the length of an entry of several words, and of one with more than letters.
_PHRASE, _NOT_A_WORD = -1, 0
#: What a word may hold, with the option that a puzzle then often needs.
_HINTS = {
    "[가-힣]": "{tiles:jamo} or {tiles:basic-jamo}",
    "[\u0900-\u0dff]": "{tiles:clusters}",
    "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]": "{ignore_accents}",
    "œ": "{count_as:œ=oe}",
    "ij": "{own_letters:ij}",
    "dž": "{own_letters:dž,lj,nj}",
}
#: The signs beyond ASCII that real entries have between their letters.
_JOINERS = "’‘´·–\xa0"

#: The entries by their number of letters, each in its one spelling.
BySize = dict[int, list[ListEntry]]


def list_of_entries(
    entries: list[ListEntry], source: str, length: int | None, alphabet: Alphabet, note: Note
) -> WordList:
    """Return the words of `length` letters. Without a length, all must have the same one."""
    alphabet = _fitted(alphabet, [entry.word for entry in entries])
    _check_encoding(entries, alphabet)
    by_size: BySize = defaultdict(list)
    for entry in entries:
        word = alphabet.fold(entry.word)
        by_size[_size(word, alphabet)].append(
            ListEntry(entry.table, entry.number, word, entry.weight)
        )
    _check_words(by_size, length, alphabet)
    length = _checked_length(by_size, source, length, alphabet)
    picked = by_size.pop(length)
    _note_left_out(by_size, source, length, alphabet, note)
    if alphabet.dotless and any("I" in entry.word for entry in entries):
        note(f"{source}: read I as the capital of ı, as in Turkish.")

    words = sorted({entry.word for entry in picked})
    _check_limits(words, source, alphabet)
    if any(entry.weight is not None for entry in picked):
        return _weighted(picked, source, note)
    if repeats := len(picked) - len(words):
        note(f"{source}: left out {counted(repeats, 'repeated word')}.")
    return WordList(tuple(words))


def _fitted(alphabet: Alphabet, words: list[str]) -> Alphabet:
    """Return the alphabet with what the words show: two i's as in Turkish, or digits and signs."""
    text = "".join(words)
    telling = "ıİğĞ" if "ă" in text or "Ă" in text else "ıİğĞşŞ"  # Romanian has Ş too
    # A list in another language may borrow a word or two.
    if not text.isascii() and 400 * sum(map(text.count, telling)) > len(text):
        alphabet = alphabet._replace(dotless=True)
    if are_codes(words[:: len(words) // 500 + 1], alphabet):
        alphabet = alphabet._replace(symbols=SYMBOLS)
    return alphabet


def _check_encoding(entries: list[ListEntry], alphabet: Alphabet) -> None:
    """Refuse a word that a guessed encoding has garbled, so that it is not just left out."""
    for entry in entries:
        if not (encoding := entry.table.guessed_encoding) or entry.word.isascii():
            continue
        for before, sign in pairwise(f" {entry.word}"):
            if not (sign.isascii() or sign in _JOINERS or _may_follow(before, sign, alphabet)):
                raise BadInput(
                    f"{entry.place}: read as {encoding}, this gives {quoted(entry.word)}, where "
                    f"{quoted(sign)} is no letter of the word. The file may mix two encodings. "
                    "Save all of it as UTF-8."
                )


def _may_follow(before: str, sign: str, alphabet: Alphabet) -> bool:
    """Whether a sign is a letter, and after one of a to z, is a small Latin letter too."""
    if sign.isalpha() and "a" <= before <= "z":
        return unicodedata.name(sign, "").startswith("LATIN SMALL")
    return alphabet.is_word(f"a{sign}")


def _size(word: str, alphabet: Alphabet) -> int:
    if alphabet.is_word(word):
        return len(alphabet.letters(word))
    parts = word.split()
    return _PHRASE if len(parts) > 1 and all(map(alphabet.is_word, parts)) else _NOT_A_WORD


def _check_words(by_size: BySize, length: int | None, alphabet: Alphabet) -> None:
    """Refuse an entry that is no word, unless the list is plainly one to pick from.

    A dictionary has the likes of DON'T and X-RAY. In a list of one length they are mistakes, unless
    a length was asked for and they are few. A few phrases are never a mistake.
    """
    if sum(size > 0 for size in by_size) > 1:
        return
    total = sum(map(len, by_size.values()))
    for size in by_size.keys() & {_NOT_A_WORD, _PHRASE}:
        if 2 * len(by_size[size]) >= total or (size == _NOT_A_WORD and length is None):
            first = by_size[size][0]
            if not first.word:
                raise BadInput(f"{first.place}: this row has no word. Give it one, or remove it.")
            raise BadInput(
                f"{first.place}: {quoted(first.word)} is not a word.",
                f"Mend or remove it.{alphabet.own_letters_hint(first.word)}",
            )


def _checked_length(by_size: BySize, source: str, length: int | None, alphabet: Alphabet) -> int:
    """Return the length that was asked for, or else the one length that the words have."""
    sizes = sorted((size for size in by_size if size > 0), key=lambda size: -len(by_size[size]))
    if length in sizes:
        return length
    found = ", ".join(f"{n} ({counted(len(by_size[n]), 'word')})" for n in sorted(sizes[:12]))
    hint = _hint([by_size[size][0].word for size in sizes], alphabet)
    if length is not None:
        raise BadInput(
            f"{source} has no words of {length} letters; the lengths found are {found}.",
            "Give lists, words and {length} that agree." + hint,
        )
    if len(sizes) > 1:
        odd = min((by_size[size][0] for size in sizes[1:]), key=lambda entry: entry.number)
        raise BadInput(
            f"{odd.place}: {quoted(odd.word)} is not of the usual length; the lengths found are "
            f"{found}.",
            "Pick one with {length}, or correct the list." + hint,
        )
    if sizes[0] not in LENGTHS:
        first = by_size[sizes[0]][0]
        raise BadInput(
            f"{first.place}: {quoted(first.word)} has {counted(sizes[0], 'letter')}.",
            "Use words of 2 to 10 letters." + hint,
        )
    return sizes[0]


def _hint(examples: list[str], alphabet: Alphabet) -> str:
    """Return a sentence with the option for such letters as these words have, if none is given."""
    options = (option for sign, option in _HINTS.items() if re.search(sign, " ".join(examples)))
    option = None if alphabet.options else next(options, None)
    return f" If the puzzle counts letters otherwise, try {option}." if option else ""


def _note_left_out(
    by_size: BySize, source: str, length: int, alphabet: Alphabet, note: Note
) -> None:
    def tell(groups: list[list[ListEntry]], noun: str, reason: str) -> None:
        if groups:
            first = min((group[0] for group in groups), key=lambda entry: entry.number)
            # Every dictionary has some such items, so only a list of one length gets the hint.
            hint = "" if max(by_size) > 0 else alphabet.own_letters_hint(first.word)
            note(
                f"{source}: left out {counted(sum(map(len, groups)), noun)} {reason}, such as "
                f"{quoted(first.word)} ({first.table.unit} {first.number})."
                + with_options(hint, as_flag)
            )

    tell([group for size, group in by_size.items() if size > 0], "word", f"not of {length} letters")
    tell([group for size, group in by_size.items() if size <= 0], "item", "with more than letters")


def check_count(words: Sized, source: str) -> None:
    if len(words) > MOST_WORDS:
        raise BadInput(f"{source} is over the limit of {MOST_WORDS:,} words. Use a shorter list.")


def _check_limits(words: list[str], source: str, alphabet: Alphabet) -> None:
    check_count(words, source)
    letters = set(chain.from_iterable(map(alphabet.letters, words)))
    if len(letters) > MOST_LETTERS:
        way_out = "Leave out the words with the rarest letters"
        if alphabet.tiles == Tiles.CLUSTERS:
            way_out += ", or leave out {tiles:clusters}, so that each vowel sign fills a tile"
        elif re.search("[가-힣]", "".join(letters)):
            way_out = "Add {tiles:jamo} or {tiles:basic-jamo}"
        raise BadInput(
            f"{source} uses {len(letters):,} different letters, over the limit of {MOST_LETTERS}.",
            f"{way_out}.",
        )


def _weighted(entries: list[ListEntry], source: str, note: Note) -> WordList:
    """Weigh the words. A repeated row counts once, and different weights of one word add up."""
    weights = read_weights(entries, note)
    rows = dict.fromkeys(zip((entry.word for entry in entries), weights, strict=True))
    weight_of: dict[str, Weight] = {}
    added = []
    for word, weight in rows:
        if word in weight_of:
            added.append(word)
        weight_of[word] = weight_of.get(word, 0) + weight
    if repeats := len(entries) - len(rows):
        note(f"{source}: left out {counted(repeats, 'repeated row')}.")
    if added:
        note(
            f"{source}: added up the different weights of "
            f"{counted(len(set(added)), 'repeated word')}, such as {quoted(added[0])}."
        )
    words = tuple(word for word in sorted(weight_of) if weight_of[word])
    weightless = tuple(word for word in sorted(weight_of) if not weight_of[word])
    if not words:
        raise BadInput(f"{source} has no weight above zero. Give some, or none at all.")
    if weightless:
        note(
            f"{source}: {counted(len(weightless), 'word')} of no weight, such as "
            f"{quoted(weightless[0])}, may be guessed but will not be the answer."
        )
    integers, scale = as_integers([weight_of[word] for word in words], source, note)
    return WordList(words, integers, scale, weightless=weightless)
