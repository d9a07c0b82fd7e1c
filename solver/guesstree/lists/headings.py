"""Know what people call their columns, in English, Spanish, German, French, Russian and Turkish."""

import re
from enum import Enum, auto


class Heading(Enum):
    #: Each row is about one word, which is in this column.
    WORD = auto()
    #: The column is a list, perhaps one of several.
    WORDS = auto()
    WEIGHT = auto()
    #: Numbers or dates that only identify a row.
    INDEX = auto()
    #: True and false, for whether the row's word belongs to the list.
    KEEP = auto()
    #: Not a heading, but what a spreadsheet calls the last row.
    TOTAL = auto()


_TERMS = {
    Heading.WORD: "word answer guess solution term token lemma entry palabra wort mot слово kelime "
    "kelıme sözcük",
    Heading.WORDS: "words wordlist answers guesses solutions terms tokens palabras wörter mots "
    "слова kelimeler kelımeler",
    Heading.WEIGHT: "weight weights count counts freq freqs frequency frequencies prob probs "
    "probability probabilities prior priors occurrences "
    "likelihood chance n aantal frecuencia peso anzahl gewicht häufigkeit "
    "fréquence частота вес sıklık frekans",
    Heading.INDEX: "# rank id index idx no nr number row day date year puzzle problem game wordle "
    "length unnamed",
    Heading.KEEP: "valid enabled active allowed include included keep",
    Heading.TOTAL: "total totals sum summe gesamt итого всего toplam",
}
_MEANINGS = {term: meaning for meaning, terms in _TERMS.items() for term in terms.split()}


def meaning_of(cell: str | None) -> Heading | None:
    """Return what a heading says. In one such as `word count`, the last known term decides."""
    terms = re.findall(r"[^\W\d_]+|#", (cell or "")[:100].replace("İ", "i").lower())
    meanings = (_MEANINGS.get(term, _by_its_start(term)) for term in reversed(terms))
    return next(filter(None, meanings), None)


def names_words(cell: str | None) -> bool:
    return meaning_of(cell) in (Heading.WORD, Heading.WORDS)


def _by_its_start(term: str) -> Heading | None:
    """Recognise a heading by its start, since frequency lists have ones like `freqlivres`."""
    return Heading.WEIGHT if term.startswith("freq") else None
