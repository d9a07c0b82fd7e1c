"""Fit a list to an alphabet: one word for each string of letters, and any given first letter."""

from collections.abc import Sequence

from guesstree.errors import counted, quoted
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.words import WordList


def as_read(listed: WordList, alphabet: Alphabet, source: str, length: int | None) -> WordList:
    """Keep the words that have `length` letters in this alphabet, and its first letter.

    Words with the same letters add up their weights, and keep the heaviest one's spelling.
    """

    def fits(word: str) -> bool:
        return length in (None, len(alphabet.letters(word))) and alphabet.starts_rightly(word)

    if alphabet.is_literal("".join(listed.words)) and not alphabet.first_letter:
        return listed
    weight = dict(zip(listed.words, listed.weights or [1] * len(listed.words), strict=True))
    alike: dict[Sequence[str], list[str]] = {}
    for word in filter(fits, listed.words):
        alike.setdefault(alphabet.letters(word), []).append(word)
    kept = {max(same, key=weight.__getitem__): same for same in alike.values()}
    words, notes = tuple(sorted(kept)), listed.notes
    if merged := [same for same in kept.values() if len(same) > 1]:
        notes += (
            f"{source}: {counted(len(merged), 'word')} had more than one spelling, such as "
            f"{' and '.join(map(quoted, merged[0][:2]))}. Each counts once.",
        )
    weights = listed.weights and tuple(sum(map(weight.__getitem__, kept[w])) for w in words)
    return WordList(words, weights, listed.scale, notes, (*filter(fits, listed.weightless),))
