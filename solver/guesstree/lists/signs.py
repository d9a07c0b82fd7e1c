"""Words that hold digits or signs, which a table's reader would take for numbers and quotes.

Each such sign is swapped for a letter of a script that the text lacks, and swapped back afterwards.
"""

import re
from itertools import count, dropwhile

from guesstree.lists.rows import COMMENT
from guesstree.lists.weights import looks_numeric
from guesstree.rules.alphabet import APOSTROPHES, SYMBOLS, Alphabet, is_word

_ENTRY = re.compile(rf"(?:[^\W_]|[{re.escape(SYMBOLS)}])+")
#: The one word of a text, at its top. A colon after it marks it as a title.
_HEADING = re.compile(r"\A\s*+[^\W\d]++(?=[ \r]*+\n[\W\d]*+\Z)")
_SPARE_LETTERS = 0xA000  # the Yi syllables, which have no capitals


class Disguise:
    def __init__(self, text: str, alphabet: Alphabet) -> None:
        own = "".join(sign for sign in "".join(alphabet.own_letters) if not is_word(f"a{sign}"))
        own += APOSTROPHES * any(sign in APOSTROPHES for sign in own)
        spare = (chr(code) for code in count(_SPARE_LETTERS) if chr(code) not in text)
        stand_ins = dict(zip(own + alphabet.symbols, spare, strict=False))
        self._on, self._off = str.maketrans(stand_ins), {ord(b): a for a, b in stand_ins.items()}
        #: The text in disguise.
        self.text = self._in_entries(text) if alphabet.symbols else self._everywhere(text)

    def lifted(self, text: str) -> str:
        return text.translate(self._off) if self._off else text

    def _everywhere(self, text: str) -> str:
        return text.translate(self._on) if self._on else text

    def _in_entries(self, text: str) -> str:
        """A number that follows an entry is its weight, unless it and all else have one length."""
        text = _HEADING.sub(r"\g<0>:", COMMENT.sub("", text))
        alike = len({len(entry) for entry in entries_in(text) if not entry.isalpha()}) == 1

        def disguised(line: str) -> str:
            places = count()

            def swap(entry: re.Match[str]) -> str:
                is_weight = next(places) % 2 and not alike and looks_numeric(entry[0])
                return entry[0] if is_weight else entry[0].translate(self._on)

            return _ENTRY.sub(swap, line)

        return "\n".join(map(disguised, text.splitlines()))


def entries_in(text: str) -> list[str]:
    """The runs of letters, digits and symbols."""
    return _ENTRY.findall(text)


def has_symbols(text: str) -> bool:
    """Whether the entries are the likes of `10007` and `4*5=20`, and not words beside numbers."""
    entries = entries_in(COMMENT.sub("", text[:20_000]))
    body = list(dropwhile(str.isalpha, entries[:-1]))[:500] or entries  # below any heading
    coded = sum(any(map(str.isdigit, entry)) for entry in body)
    if len(set(map(len, body))) == 1:
        return 2 * coded > len(body)
    return coded > 0 and not any(re.search(r"[^\W\d]{2}", entry) for entry in body)
