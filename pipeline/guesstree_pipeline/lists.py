"""The recipe for the built-in lists: SCOWL's levels, one rule of grammar, and the exclusions."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from guesstree.errors import BadInput
from guesstree.files import write_text
from guesstree_pipeline.scowl import NOTICE, Scowl, read_extract, read_scowl

LENGTHS = range(4, 9)
ANSWER_LEVEL = 40
GUESS_LEVEL = 60

_EXCLUSIONS = Path(__file__).with_name("exclusions")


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
    accepted = sorted(word for word in source.levels if len(word) == length)
    shown = [word for word in accepted if word not in _labelled("slurs")]
    lists = {
        "answers": [word for word in shown if _is_answer(word, source)],
        "guesses": [word for word in shown if source.levels[word] <= GUESS_LEVEL],
        "accepted": accepted,
        "likely": [f"{word} {_weight(word, source)}" for word in shown],
    }
    if not lists["answers"]:
        raise BadInput(f"{scowl} has no common words of {length} letters. Use a whole SCOWL folder.")
    write_text(out / NOTICE, source.notice)
    _write_lines(out / "never-shown.txt", sorted(_labelled("slurs")))
    for name, lines in lists.items():
        _write_lines(out / f"{name}-{length}.txt", lines)
    return {name: len(lines) for name, lines in lists.items()}


def _is_answer(word: str, scowl: Scowl) -> bool:
    return (
        scowl.american.get(word, 99) <= ANSWER_LEVEL
        and not _is_inflection(word, scowl.levels)
        and not any(word in _labelled(label) for label in ("offensive", "archaic", "unfit"))
    )


def _weight(word: str, scowl: Scowl) -> int:
    return 1000 if _is_answer(word, scowl) else 100 if scowl.levels[word] <= 60 else 1


def _is_inflection(word: str, levels: Mapping[str, int]) -> bool:
    def known(*stems: str) -> bool:
        return any(levels.get(stem, 99) <= GUESS_LEVEL for stem in stems)

    if word.endswith("s") and not word.endswith("ss"):
        return (
            known(word[:-1])
            or (word.endswith("es") and known(word[:-2]))
            or (word.endswith("ies") and known(word[:-3] + "y"))
            or (word.endswith("ves") and known(word[:-3] + "f", word[:-3] + "fe"))
        )
    for ending in ("ed", "ing"):
        if word.endswith(ending) and not known(word + "s"):
            root = word.removesuffix(ending)
            return (
                known(root, root + "e")
                or (root[-1:] == root[-2:-1] and known(root[:-1]))
                or (word.endswith("ied") and known(root[:-1] + "y"))
                or (word.endswith("ying") and known(root[:-1] + "ie"))
            )
    return False


@cache
def _labelled(label: str) -> frozenset[str]:
    """The words of one exclusion file."""
    lines = (_EXCLUSIONS / f"{label}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    write_text(path, "".join(f"{line}\n" for line in lines))
