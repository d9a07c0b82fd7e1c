"""Turn the bytes of a user's file into its text."""

import re
from typing import NamedTuple

from guesstree.errors import BadInput, Note, quoted

#: The encodings that word lists are saved in. Given every rare one too, chardet errs more often.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 cp932 cp949 gb18030
iso8859-2 iso8859-7 koi8-r koi8-u cp850 cp866 mac-roman"""


class Decoded(NamedTuple):
    text: str
    #: The older encoding that the text seemed to be in. It is empty for Unicode, which is sure.
    guessed_encoding: str = ""


def decode(content: bytes, source: str, note: Note) -> str:
    """Return the text, in the encoding that chardet finds. `source` names the file in messages."""
    return decoded(content, source, note).text


def decoded(content: bytes, source: str, note: Note) -> Decoded:
    """Return the text as `decode` does, together with its encoding if that is only a guess."""
    from chardet import detect

    found = detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS.split())
    encoding, kind = found["encoding"], found["mime_type"] or "unknown"
    if kind.startswith("image/"):
        raise BadInput(f"{source} is a picture, and not text. Give its text instead.")
    if encoding is None:
        raise BadInput(f"{source} is not plain text, but {kind}. Save it as UTF-8 text.")
    try:
        text = content.decode(encoding)
    except UnicodeError:
        word = _word_with("\ufffd", content.decode(encoding, "replace"))
        raise BadInput(
            f"{source} looks like {encoding}, but is cut off or damaged at {quoted(word)}. "
            "Save all of it as UTF-8 text."
        ) from None
    if encoding.lower().startswith("utf") or text.isascii():
        return Decoded(text)
    word = _word_with(r"[^\0-\x7f]", text)
    note(
        f"{source}: read as {encoding}, which gives {quoted(word)}. "
        "If that is wrong, save the file as UTF-8."
    )
    return Decoded(text, encoding)


def _word_with(sign: str, text: str) -> str:
    """Return the word around the first match of the pattern `sign`."""
    at = found.start() if (found := re.search(sign, text)) else 0
    before = re.split(r"\W", text[max(at - 20, 0) : at])[-1]
    return before + text[at : at + 1] + re.split(r"\W", text[at + 1 : at + 20])[0]
