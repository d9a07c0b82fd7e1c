"""Tiles, bars and tables, as plain strings that read the same without colour."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from typing import Annotated

from typer import Option

from guesstree.cli.output import columns, in_colour, styled
from guesstree.errors import percent
from guesstree.ranking.split import Split, TotalledSplit
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.clues import Clue

HighContrast = Annotated[
    bool, Option("--high-contrast", help="Show orange for green and blue for yellow.")
]

#: Grey, yellow and green, as places in a terminal's 256 colours.
_USUAL, _HIGH_CONTRAST = (240, 178, 71), (240, 117, 208)
_INK = (231, 16, 16)

_SHADES, _STRIPE = "█▒", "╱"
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHORTEST_BAR = 16
_LABELS = {True: "Possible answer", False: "Narrows it down"}
_STYLE = re.compile(r"\x1b\[[\d;]*m")


def tiles(clue: Clue, alphabet: Alphabet = PLAIN, high_contrast: bool = False) -> str:
    """A row of the board. Without colour, the pattern is spelled out beside the letters."""
    letters = alphabet.capitals(clue.guess)
    if not in_colour():
        return f"{' '.join(letters)}  {clue.spelled}"
    paint = _HIGH_CONTRAST if high_contrast else _USUAL
    return " ".join(
        styled(f" {letter} ", fg=_INK[colour], bg=paint[colour], bold=True)
        for letter, (_, colour) in zip(letters, clue.tiles, strict=True)
    )


def bar(share: float, width: int) -> str:
    """That share of `width` cells. Any share above zero shows."""
    whole, part = divmod(max(round(share * width * 8), share > 0), 8)
    return styled(("█" * whole + _EIGHTHS[part]).rstrip(), fg="cyan") if share else ""


def split_bar(split: Split, width: int) -> str:
    """`width` cells: the groups in alternate shades, then those under a cell as a striped tail."""
    words = sum(split.sizes)
    drawn = [size for size in split.sizes if size * width >= words]
    edges = [covered * width // words for covered in accumulate(drawn, initial=0)]
    groups = "".join(
        _SHADES[place % 2] * (end - start) for place, (start, end) in enumerate(pairwise(edges))
    )
    tail = _STRIPE * (width - len(groups))
    return styled(groups, fg="green" if split.possible else "cyan") + styled(tail, dim=True)


def split_table(splits: Sequence[Split], alphabet: Alphabet = PLAIN) -> str:
    """A line for each split; on a narrow terminal a second one, with its label and bar."""

    def row(split: Split) -> dict[str, str]:
        word = styled(alphabet.capitals(split.word), bold=True)
        counts = {name: f"{getattr(split, name):,}" for name in ("groups", "largest", "singles")}
        own = {"bits": f"{split.bits:.2f}", **counts, "words left": f"{split.words_left:.2f}"}
        if isinstance(split, TotalledSplit):
            own = _totals(split) | {name: own[name] for name in ("bits", "groups")}
        return {"rank": str(split.rank), "word": word} | own

    heading, *lines = named_table(list(map(row, splits)), left=["word"])
    label_width = len("  Possible answer  ")
    room = columns() - cells(heading) - label_width
    if room >= _SHORTEST_BAR:
        heading += styled(" " * label_width + "split", dim=True)
        joint = "  "
    else:
        joint, room = "\n" + " " * 6, max(cells(heading) - label_width - 4, _SHORTEST_BAR)
    lines = [
        f"{line}{joint}{_LABELS[split.possible]}  {split_bar(split, room)}"
        for line, split in zip(lines, splits, strict=True)
    ]
    return "\n".join([heading, *lines])


def choice_table(splits: Sequence[Split], alphabet: Alphabet = PLAIN) -> str:
    """A line for each split, with only the figures that a player chooses by."""
    totalled = {s.word: s for s in splits if isinstance(s, TotalledSplit) and s.mean is not None}
    risky = any(split.win_chance != 1 for split in totalled.values())

    def row(split: Split) -> dict[str, str]:
        own = {"word": styled(alphabet.capitals(split.word), bold=True)}
        known = totalled.get(split.word)
        if risky:
            own["wins"] = percent(known.win_chance or 0) if known else "-"
        if totalled:
            own["guesses"] = f"{known.mean:.2f}" if known else "-"
        else:
            own["bits"] = f"{split.bits:.2f}"
        return own | {"groups": f"{split.groups:,}", "": _LABELS[split.possible]}

    heading, *lines = named_table(list(map(row, splits)), left=["word", ""])
    room = columns() - max(map(cells, lines)) - 3
    bars = [split_bar(split, room) if room >= _SHORTEST_BAR // 2 else "" for split in splits]
    return "\n".join([heading, *(f"{a}  {b}".rstrip() for a, b in zip(lines, bars, strict=True))])


def _totals(split: TotalledSplit) -> dict[str, str]:
    if split.total is None or split.win_chance is None:
        return dict.fromkeys(("total", "mean", "cost", "wins"), "-")
    means = {"mean": f"{split.mean:.4f}", "cost": f"{split.cost:+.4f}"}
    return {"total": spell_total(split.total), **means, "wins": percent(split.win_chance)}


def spell_total(total: float) -> str:
    """Digits alone, as totals are published; a weighted total may have decimals."""
    return str(total) if isinstance(total, int) else f"{total:.10g}"


def named_table(rows: Sequence[dict[str, str]], left: Collection[str]) -> list[str]:
    """A table whose heading is the names in its rows. Columns are aligned right, or `left`."""
    alignment = "".join("<" if name in left else ">" for name in rows[0])
    return table([list(rows[0]), *(list(row.values()) for row in rows)], alignment)


def table(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Lines of columns under a heading. `alignment` has `<` or `>` for each column."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= columns() else " "
    heading, *lines = (gap.join(map(padded, row, widths, alignment)).rstrip() for row in rows)
    return [styled(heading, dim=True), *lines]


def padded(text: str, width: int, side: str = "<") -> str:
    spare = " " * (width - cells(text))
    return text + spare if side == "<" else spare + text


def cells(text: str) -> int:
    """The width of `text` on a terminal: nothing for styles and accents, double for wide signs."""
    return sum(
        2 if unicodedata.east_asian_width(sign) in "WF" else unicodedata.category(sign) != "Mn"
        for sign in _STYLE.sub("", text)
    )
