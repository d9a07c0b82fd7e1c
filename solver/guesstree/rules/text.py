"""From the bytes of a user's file to its text, whatever saved it."""


def decode(content: bytes, source: str) -> str:
    """The text, without a byte-order mark. `source` names the file in messages."""
    if content[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return content.decode("utf-16")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252")
