"""A Hunspell dictionary: a count, then a stem a line, with flags that its `.aff` file explains."""

import re
from pathlib import Path

from guesstree.errors import BadInput, counted
from guesstree.files import MEGABYTE, read_bytes

#: The settings whose flag marks a stem that is no word by itself.
_NO_WORD = ("FORBIDDENWORD", "ONLYINCOMPOUND", "NEEDAFFIX", "PSEUDOROOT")
_ONE_FLAG = {"long": "..", "num": r"\d+"}


def affixes_of(path: Path) -> bytes | None:
    beside = path.with_suffix(".aff")
    is_pair = path.suffix.lower() == ".dic" and beside.is_file()
    return read_bytes(beside, "affix file", 32 * MEGABYTE) if is_pair else None


def decoded(content: bytes, affixes: bytes, source: str) -> tuple[str, str]:
    """Both files, in the encoding that SET names."""
    named = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", affixes)
    encoding = named[1].decode().replace("TIS620-2533", "TIS620") if named else "ISO8859-1"
    try:
        return content.decode(encoding).lstrip("\ufeff"), affixes.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise BadInput(
            f"{source} is not in {encoding}, as its .aff says. Mend SET there."
        ) from None


def stems(text: str, affixes: str, source: str, notes: list[str]) -> str:
    """The words, each on its own line still. German and its kin capitalise more than names."""
    settings = re.findall(r"(?m)^(\w+)[ \t]+(\S+)", affixes)
    setting, aliases = dict(settings), [value for name, value in settings if name == "AF"]
    barred, flag = set(map(setting.get, _NO_WORD)), _ONE_FLAG.get(setting.get("FLAG", ""), ".")
    has_nouns = "ß" in setting.get("TRY", "") or re.match("de|lb|nds", Path(source).name)
    lines, names = [""], 0
    for line in text.split("\n")[1:]:
        word, _, flags = re.split(r"\t| \w\w:", line, maxsplit=1)[0].strip().partition("/")
        if aliases and flags.isdecimal() and len(flags) < 9 and int(flags) < len(aliases):
            flags = aliases[int(flags)]
        is_name = word != word.lower() and (not has_nouns or word.isupper())
        names += is_name
        lines.append("" if is_name or barred.intersection(re.findall(flag, flags)) else word)
    notes.append(
        f"{source}: read the stems of a Hunspell dictionary, without their affixes"
        + f", and left out {counted(names, 'name')}" * bool(names)
        + "."
    )
    return "\n".join(lines)
