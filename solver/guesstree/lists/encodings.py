"""From the bytes of a user's file to its text, whatever saved it."""

import codecs
import re
from contextlib import suppress

from guesstree.errors import BadInput, quoted

_SAVE_AS_UTF8 = "Save it as UTF-8 text."

_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"PAR1\x15": "Parquet",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}

# Older files don't name their encoding. A reading is believed when its accented letters are
# those of one language; the first such reading in this order wins.
_WESTERN = ("áéíñóúü", "äöüßé", "àâæçéèêëîïôœùûüÿ", "áàâãçéêíóôõú", "àèéìíòóù", "åäæéöø")
_LATIN_READINGS = (
    ("Windows-1252", (*_WESTERN, "àçèéíïòóúü", "áæðéíóöúýþ")),
    ("Windows-1254", ("âçğıİîöşûü",)),
    ("Windows-1250", ("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")),
    ("Windows-1252", ("".join(_WESTERN),)),  # English, with its borrowed words
    ("MacRoman", _WESTERN),
    ("CP850", _WESTERN),
)
_PUNCTUATION = "\xa0‘’‚“”„«»–—…•·€£©®™°×¡¿"
_CYRILLIC_ENCODINGS = ("Windows-1251", "KOI8-R", "CP866")
#: Commonest first. Russian words average place 8 or so; read in a wrong encoding, 13 or more.
_RUSSIAN_LETTERS = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_UTF8_LETTER = re.compile(rb"[\xc2-\xd4][\x80-\xbf]")  # Latin, Greek or Cyrillic
_ASCII = bytes(range(128))
_SAMPLE = 200_000


def decode(content: bytes, source: str, notes: list[str]) -> str:
    """The text, without a byte-order mark. An encoding that had to be guessed goes in `notes`.

    `source` names the file in messages.
    """
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise BadInput(f"{source} is {kind}, not plain text. {_SAVE_AS_UTF8}")
    encoding = _unicode_encoding(content)
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if encoding != "UTF-8" or _is_partly_utf8(content):
            line = content[: error.start].decode(encoding, "replace").count("\n") + 1
            raise BadInput(
                f"{source}, line {line}: this is not {encoding}, as the rest of the file is. "
                f"Retype the line. {_SAVE_AS_UTF8}"
            ) from None
        return _decode_legacy(content, source, notes)
    if "\0" in text:
        raise BadInput(f"{source} is not plain text. {_SAVE_AS_UTF8}")
    if not text.isascii():
        with suppress(UnicodeError):  # succeeds only on the likes of "niÃ±os"
            text = text.encode("cp1252").decode("utf-8-sig")
            notes.append(f"{source}: repaired UTF-8 that had been saved as Windows-1252.")
    return text


def _unicode_encoding(content: bytes) -> str:
    """The encoding that a byte-order mark names, or that the places of zero bytes give away."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[0:1000:2].count(0), content[1:1000:2].count(0)
    if max(even, odd) * 20 <= len(content[:1000]):
        return "UTF-8"
    return "UTF-16-BE" if even > odd else "UTF-16-LE"


def _is_partly_utf8(content: bytes) -> bool:
    """Whether more of it is valid UTF-8 than chance would make of another encoding."""
    high_bytes = len(content.translate(None, _ASCII))
    utf8_letters = _UTF8_LETTER.subn(b"", content)[1]
    return content.startswith(codecs.BOM_UTF8) or utf8_letters * 8 > high_bytes


def _decode_legacy(content: bytes, source: str, notes: list[str]) -> str:
    """The text in the one-byte encoding that makes a language of it."""
    if b"\0" in content:
        raise BadInput(f"{source} is not plain text. {_SAVE_AS_UTF8}")
    first = len(content) - len(content.lstrip(_ASCII))
    sample = content[max(first - 20, 0) : first + _SAMPLE]
    encoding = _latin_encoding(sample) if _is_latin(sample) else _cyrillic_encoding(sample)
    if encoding:
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            example = re.findall(r"\w*[^\0-\x7f]\w*", sample[:60].decode(encoding))[0]
            notes.append(
                f"{source}: read as {encoding}, which gives {quoted(example)}. "
                "If that is wrong, save the file as UTF-8."
            )
            return text
    line = content.count(b"\n", 0, first) + 1
    raise BadInput(f"{source}, line {line}: cannot tell what encoding this is. {_SAVE_AS_UTF8}")


def _is_latin(sample: bytes) -> bool:
    """In the Latin alphabet accented letters stand among plain ones; in others, together."""
    together = len(re.findall(rb"[\x80-\xff]{2,}", sample))
    among_plain = len(re.findall(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][A-Za-z]", sample))
    return among_plain >= together


def _latin_encoding(sample: bytes) -> str | None:
    high_bytes = bytes(set(sample.translate(None, _ASCII)))
    for encoding, alphabets in _LATIN_READINGS:
        letters = set(high_bytes.decode(encoding, "replace")) - set(_PUNCTUATION)
        if any(letters <= set(alphabet + alphabet.upper()) for alphabet in alphabets):
            text = sample.decode(encoding)
            if not re.search(r"[a-z][‚„–—…•][a-z]|[a-z][ŠŽŸ]", text):  # no word is spelled so
                return encoding
    return None


def _cyrillic_encoding(sample: bytes) -> str | None:
    """The encoding that gives Russian's commoner letters, if one does so by a clear margin."""
    high_bytes = sample.translate(None, _ASCII)
    places = {letter: place for place, letter in enumerate(_RUSSIAN_LETTERS)}

    def mean_place(encoding: str) -> float:
        words = sample.decode(encoding, "replace").lower().split()
        if sum(word[0] in "ъыь" for word in words) * 50 > len(words):  # none starts a Russian word
            return len(places)
        letters = high_bytes.decode(encoding, "replace").lower()
        return sum(places.get(letter, len(places)) for letter in letters) / len(letters)

    (least, best), (next_least, _), _ = sorted((mean_place(e), e) for e in _CYRILLIC_ENCODINGS)
    margin = 8 / len(high_bytes) ** 0.5  # a few letters prove little
    return best if least < 11.5 and least + margin < next_least else None
