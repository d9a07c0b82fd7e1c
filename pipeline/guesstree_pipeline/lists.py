"""Make the built-in lists from SCOWL's levels, one rule of grammar, and labelled words."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from guesstree.errors import BadInput, Note
from guesstree.files import write_text
from guesstree.lists.clean import clean_text
from guesstree.lists.distinct import as_read
from guesstree.lists.reader import read_list
from guesstree.rules.alphabet import Alphabet
from guesstree_pipeline.scowl import NOTICE, TOP_LEVEL, Scowl, read_extract, read_scowl

LENGTHS = range(4, 9)
ANSWER_LEVEL = 40
GUESS_LEVEL = 60

_UNLISTED = TOP_LEVEL + 1
_HERE = Path(__file__).parent

#: Each regular ending, and what its stem may have in its place.
_STEM_TAILS = {
    "s": ("",),
    "es": ("",),
    "ies": ("y",),
    "ves": ("f", "fe"),
    "ed": ("", "e"),
    "ied": ("y",),
    "ing": ("", "e"),
    "ying": ("ie",),
}

# The weights of `likely`: how many words in a thousand of each class are real answers.
_LEVEL_WEIGHTS = {20: 990, 35: 915, 40: 685, 50: 400, 55: 165, 60: 100, 70: 24, 80: 4}
#: A participle, another country's spelling or an excluded word is so many times less likely.
_ODD_KIND = 5
_LEAST_WEIGHT = 1
#: What an everyday word that SCOWL lacks counts as.
_EVERYDAY_LEVEL = 50


def write_lists(out: Path, length: int, scowl: Path | None = None) -> dict[str, int]:
    """Write the four lists of one length into `out`, and return each one's size by its name.

    The words come from the SCOWL folder `scowl` or, to the same bytes, from the committed extract.
    """
    if length not in LENGTHS:
        raise BadInput(
            f"there is no recipe for lists of {length} letters. "
            f"Choose a length from: {', '.join(map(str, LENGTHS))}."
        )
    source = read_scowl(scowl) if scowl else read_extract()
    slurs = _labelled("exclusions/slurs")
    accepted = sorted(w for w in {*source.levels, *_labelled("everyday")} if len(w) == length)
    shown = [word for word in accepted if word not in slurs]
    lists = {
        "answers": [word for word in shown if _is_answer(word, source)],
        "guesses": [word for word in shown if source.levels.get(word, _UNLISTED) <= GUESS_LEVEL],
        "accepted": accepted,
        "likely": [f"{word} {_weight(word, source)}" for word in shown],
    }
    if not lists["answers"]:
        raise BadInput(
            f"{scowl} has no common words of {length} letters. Use a whole SCOWL folder."
        )
    write_text(out / NOTICE, source.notice)
    _write_lines(out / "never-shown.txt", sorted(slurs))
    for name, lines in lists.items():
        _write_lines(out / f"{name}-{length}.txt", lines)
    return {name: len(lines) for name, lines in lists.items()}


def write_own_list(
    out: Path, source: str, length: int | None, alphabet: Alphabet, note: Note
) -> tuple[int, dict[str, int]]:
    """Write a user's list into `out` as it is read. Return its length, and its size by its name."""
    listed = as_read(read_list(source, length, alphabet), alphabet, source, length)
    if not listed.words:
        raise BadInput(
            f"no word of {source} starts with that letter. Check --first-letter and the list."
        )
    for message in listed.notes:
        note(message)
    length = len(alphabet.letters(listed.words[0]))
    write_text(out / f"answers-{length}.txt", clean_text(listed))
    return length, {"answers": len(listed.words)}


def _is_answer(word: str, scowl: Scowl) -> bool:
    return (
        scowl.american.get(word, _UNLISTED) <= ANSWER_LEVEL
        and not _is_excluded(word)
        and not _is_inflection(word, scowl)
    )


def _weight(word: str, scowl: Scowl) -> int:
    """Return how likely the word is to be a puzzle's answer, by its level and its kind."""
    level = scowl.levels.get(word, _EVERYDAY_LEVEL)
    weight = next(weight for top, weight in _LEVEL_WEIGHTS.items() if level <= top)
    inflected = _is_inflection(word, scowl, GUESS_LEVEL if level <= GUESS_LEVEL else TOP_LEVEL)
    if inflected and word.endswith("s"):
        return _LEAST_WEIGHT
    foreign = word in scowl.levels and scowl.american.get(word, _UNLISTED) > max(
        level, ANSWER_LEVEL
    )
    if inflected or foreign or _is_excluded(word):
        return max(weight // _ODD_KIND, _LEAST_WEIGHT)
    return weight


def _is_inflection(word: str, scowl: Scowl, stem_level: int = GUESS_LEVEL) -> bool:
    """Whether the word is a stem of at most `stem_level` with a regular ending.

    A word in -ed or -ing that has a plural of its own, as SPEED and ICING do, stands for itself.
    """

    def known(*stems: str) -> bool:
        return any(scowl.levels.get(stem, _UNLISTED) <= stem_level for stem in stems)

    if word.endswith("s"):
        return not word.endswith("ss") and known(*_stems(word))
    return known(*_stems(word)) and not known(word + "s")


def _stems(word: str) -> Iterator[str]:
    """Yield every spelling, real or not, that a regular ending would turn into `word`."""
    for ending, tails in _STEM_TAILS.items():
        if word.endswith(ending):
            root = word.removesuffix(ending)
            yield from (root + tail for tail in tails)
            if ending in ("ed", "ing") and root[-1:] == root[-2:-1]:  # STOPPED, RUNNING
                yield root[:-1]


def _is_excluded(word: str) -> bool:
    return any(word in _labelled(f"exclusions/{why}") for why in ("offensive", "archaic", "unfit"))


@cache
def _labelled(name: str) -> frozenset[str]:
    """Return the words of a text file beside this module."""
    lines = (_HERE / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    write_text(path, "".join(f"{line}\n" for line in lines))
