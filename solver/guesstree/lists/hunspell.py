"""A Hunspell dictionary has a count, then a stem a line, with flags that its `.aff` explains."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from guesstree.errors import BadInput, Note, counted
from guesstree.files import MEGABYTE, read_bytes
from guesstree.lists.tables import Table, rows_of
from guesstree.rules.alphabet import composed

#: The settings whose flag marks a stem that is never a word, or none without an affix.
_BARRED, _BOUND = ("FORBIDDENWORD", "ONLYINCOMPOUND"), ("NEEDAFFIX", "PSEUDOROOT")
#: An affix that puts back what it strips, as French has for a singular or an infinitive.
_IDLE_AFFIX = re.compile(r"(?m)^[PS]FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S*))?[ \t]")
_ONE_FLAG = {"long": "..", "num": r"\d+"}


def is_dictionary(text: str) -> bool:
    """Whether a text with no `.aff` starts with a count, and has stems with flags."""
    return bool(re.match(r"\d+[ \t]*\n", text) and re.search(r"(?m)^[^\W\d]+/\w", text))


def affixes_of(path: Path) -> bytes | None:
    beside = path.with_suffix(".aff")
    is_pair = path.suffix.lower() == ".dic" and beside.is_file()
    return read_bytes(beside, "affix file", 32 * MEGABYTE) if is_pair else None


def decoded(content: bytes, affixes: bytes, source: str) -> tuple[str, str]:
    """Decode both files, in the encoding that SET names."""
    named = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", affixes)
    encoding = named[1].decode().replace("TIS620-2533", "TIS620") if named else "ISO8859-1"
    try:
        return content.decode(encoding).lstrip("\ufeff"), affixes.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise BadInput(
            f"{source} is not in {encoding}, as its .aff says. Mend SET there."
        ) from None


def stems(text: str, affixes: str, source: str, note: Note) -> Table:
    """Return the stems that are words. German and its kin capitalise more than names."""
    settings = re.findall(r"(?m)^(\w+)[ \t]+(\S+)", affixes)
    setting, aliases = dict(settings), [value for name, value in settings if name == "AF"]
    barred, bound = set(map(setting.get, _BARRED)), set(map(setting.get, _BOUND))
    has_nouns = "ß" in setting.get("TRY", "") or re.match("de|lb|nds", Path(source).name)

    def flags_in(field: str) -> set[str]:
        if aliases and field.isdecimal() and len(field) < 9 and int(field) < len(aliases):
            field = aliases[int(field)]
        return set(re.findall(_ONE_FLAG.get(setting.get("FLAG", ""), "."), field))

    rules = _IDLE_AFFIX.findall(affixes)
    idle = {flag for flag, _, further in rules if not flags_in(further) & (barred | bound)}
    spelled = _output_conversion(affixes, source)
    lines: list[list[str]] = [[]]
    left_out = Counter[str]()
    for line in text.split("\n")[1:]:
        word, _, field = re.split(r"\t| \w\w:", line, maxsplit=1)[0].strip().partition("/")
        flags, kind = flags_in(field), ""
        if word != word.lower() and (not has_nouns or word.isupper()):
            kind = "name"
        elif word.isdecimal() or flags & barred or (flags & bound and not flags & idle):
            kind = "fragment"
        left_out[kind] += 1
        lines.append([] if kind else [spelled(word)])
    kinds = " and ".join(counted(count, kind) for kind, count in left_out.items() if kind)
    told = f"{source}: read the stems of a Hunspell dictionary, without their affixes"
    note(f"{told}, and left out {kinds}." if kinds else f"{told}.")
    return Table(source, rows_of(lines), headings=[None])


def _output_conversion(affixes: str, source: str) -> Callable[[str], str]:
    """Return what spells a stem as people do. Dutch stems hold ĳ, and OCONV turns it into ij."""
    rules = re.findall(r"(?m)^OCONV[ \t]+(\S+)[ \t]+(\S+)", composed(affixes, source))
    shown = {stored: written for stored, written in rules if stored != written}
    if not shown:
        return str
    stored = re.compile("|".join(map(re.escape, sorted(shown, key=len, reverse=True))))
    return lambda stem: stored.sub(lambda found: shown[found[0]], composed(stem, source))
