"""Know what logs usually call the parts of a game. docs/bulk.md has the same table."""

import re
from collections.abc import Iterable
from functools import lru_cache

_NAMES = {
    "guesses": "guesses boardstate guesshistory attempts tries moves turns words path history "
    "guess guessedword attempt try move turn word",
    "answer": "answer solution target targetword secret secretword correctword hiddenword "
    "answers solutions word key",
    "colours": "colours colors feedback feedbacks patterns pattern evaluations results result",
    "date": "date puzzledate day playedat timestamp createdat lastplayedts time comment",
    # In a turn that is an object, or in a log that has a row for each turn:
    "word": "guess word guessedword move attempt",
    "turn": "turn attempt guessnumber step round",
    "game": "game gameid id",
}
#: The names of each part, the likeliest first, as `usual_name` spells them.
USUAL = {part: tuple(names.split()) for part, names in _NAMES.items()}

_NUMBERED = re.compile(r"(\D*?)[\W_]*(\d{1,3})(?:st|nd|rd|th)?[\W_]*(\D*)")


@lru_cache(4096)
def usual_name(heading: str) -> str:
    """Return a heading without what people spell in different ways, as in `Target_Word`."""
    return "".join(filter(str.isalnum, heading.lower()))


def named(part: str, headings: Iterable[str]) -> list[str]:
    """Return the headings that are usual names for a part of a game, the likeliest first."""
    known = [heading for heading in headings if usual_name(heading) in USUAL[part]]
    return sorted(known, key=lambda heading: USUAL[part].index(usual_name(heading)))


@lru_cache(256)
def numbered(headings: tuple[str, ...]) -> dict[str, list[str]]:
    """Return headings such as `guess_1` and `guess_2`, in order, under the name that they share."""
    series: dict[str, dict[int, str]] = {}
    for heading in headings:
        if (found := _NUMBERED.fullmatch(heading)) and (name := found[1] + found[3]):
            series.setdefault(name, {})[int(found[2])] = heading
    return {name: [own[n] for n in sorted(own)] for name, own in series.items() if len(own) > 1}
