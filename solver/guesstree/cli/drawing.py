"""Draw tiles, bars and tables, as plain strings that read the same without colour."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import Annotated

from typer import Option

from guesstree.cli.output import MARK, columns, in_colour, in_order, styled
from guesstree.engine.splits import BoardsSplit, Split, TotalledSplit
from guesstree.errors import percent
from guesstree.rules.alphabet import runs_from_right
from guesstree.rules.boards import Shown, clues_on
from guesstree.rules.clues import Clue
from guesstree.rules.game import Game

HighContrast = Annotated[
    bool, Option("--high-contrast", help="Show orange for green and blue for yellow.")
]

#: The ink and the paper of each hue, as places in a terminal's 256 colours.
_USUAL = {"grey": (231, 240), "yellow": (16, 178), "green": (16, 71), "blue": (16, 75)}
_HIGH_CONTRAST = {"grey": (231, 240), "yellow": (16, 117), "green": (16, 208), "blue": (231, 54)}
_UNMARKED = 16, 252

_SHADES, _STRIPE = "█▒", "╱"
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHORTEST_BAR = 16
#: A chance of winning from here on is not worth a column.
_SURE = 0.995
_LABELS = {True: "Possible answer", False: "Narrows it down"}
_STYLE = re.compile(r"\x1b\[[\d;]*m")


def tiles(clue: Shown, high_contrast: bool = False) -> str:
    """Draw a row of the board, or of each board. Without colour, patterns are spelled out."""
    if isinstance(clue, Clue):
        return _row(clue, high_contrast, gap=" ")
    digits = len(str(len(clue.shown)))
    rows = [_row(own, high_contrast, gap="") if own else None for own in clue.shown]
    numbered = [
        [styled(f"{number:>{digits}} ", dim=True) + (row or styled("solved", dim=True))]
        for number, row in enumerate(rows, 1)
    ]
    return side_by_side(numbered, between="\n")


def game_so_far(clues: Sequence[Shown], high_contrast: bool) -> str:
    """Draw the game. A board that was solved before the last guess keeps only its place."""
    if len(clues[-1].shown) == 1:
        return "\n".join(tiles(clue, high_contrast) for clue in clues)
    solved = [place for place, clue in enumerate(clues[-1].shown) if clue is None]
    return board_rows(clues, high_contrast, folded=solved)


def board_rows(clues: Sequence[Shown], high_contrast: bool, folded: Collection[int] = ()) -> str:
    """Draw each board under its number. The `folded` ones, counted from zero, show one row."""

    def board(place: int) -> list[str]:
        own = clues_on(place, clues)
        rows = (
            _row(clue, high_contrast, gap="") for clue in (own[-1:] if place in folded else own)
        )
        return [styled(f"Board {place + 1}", dim=True), *rows]

    return side_by_side(list(map(board, range(len(clues[0].shown)))), between="\n\n")


def side_by_side(blocks: list[list[str]], between: str) -> str:
    """Lay out blocks of lines, with as many abreast as the terminal has room for."""
    width = max(cells(line) for block in blocks for line in block) + 2
    abreast = max(1, (columns() + 2) // width)
    bands = (blocks[start : start + abreast] for start in range(0, len(blocks), abreast))
    return between.join(
        "\n".join(
            "".join(padded(part, width) for part in line).rstrip()
            for line in zip_longest(*band, fillvalue="")
        )
        for band in bands
    )


def _row(clue: Clue, high_contrast: bool, gap: str) -> str:
    """Draw a clue. A word from the right is reversed here, since not every terminal would."""
    faces = clue.alphabet.faces(clue.guess)
    if not in_colour():
        mark = MARK if runs_from_right(clue.guess) else ""
        return f"{gap.join(faces)}{mark} {gap}{clue.spelled}"
    paint = _HIGH_CONTRAST if high_contrast else _USUAL

    def tile(text: str, colours: tuple[int, int]) -> str:
        return styled(text, fg=colours[0], bg=colours[1], bold=True)

    if clue.tiles:
        row = [
            tile(f" {in_order(face)}{mark.sign or ' '}", paint[mark.hue])
            for face, mark in zip(faces, clue.marks, strict=True)
        ]
        counts = []
    else:
        row = [tile(f" {in_order(face)} ", _UNMARKED) for face in faces]
        signed = [mark for mark in reversed(clue.feedback.marks) if mark.sign]
        counts = [tile(f" {clue.marks.count(mark)}{mark.sign}", paint[mark.hue]) for mark in signed]
    word = gap.join(reversed(row) if runs_from_right(clue.guess) else row)
    return f"{word} {gap}{gap.join(counts)}" if counts else word


def bar(share: float, width: int) -> str:
    """Draw a bar over a share of `width` cells. Any share above zero shows."""
    whole, part = divmod(max(round(share * width * 8), 1 if share > 0 else 0), 8)
    return styled(("█" * whole + _EIGHTHS[part]).rstrip(), fg="cyan") if share else ""


def split_bar(split: Split, width: int) -> str:
    """Draw the groups over `width` cells in alternate shades, and those under a cell as stripes."""
    words = sum(split.sizes)
    drawn = [size for size in split.sizes if size * width >= words]
    edges = [covered * width // words for covered in accumulate(drawn, initial=0)]
    groups = "".join(
        _SHADES[place % 2] * (end - start) for place, (start, end) in enumerate(pairwise(edges))
    )
    tail = _STRIPE * (width - len(groups))
    return styled(groups, fg="green" if split.possible else "cyan") + styled(tail, dim=True)


def split_table(splits: Sequence[Split], game: Game) -> str:
    """Return a line for each split, and on a narrow terminal a second with its label and bar."""

    def row(split: Split) -> dict[str, str]:
        word = styled(game.alphabet.capitals(split.word), bold=True)
        counts = {name: f"{getattr(split, name):,}" for name in ("groups", "largest", "singles")}
        own = {
            "bits": f"{split.bits:.2f}",
            **counts,
            f"{game.noun}s left": f"{split.words_left:.2f}",
        }
        if isinstance(split, TotalledSplit):
            own = _totals(split) | {name: own[name] for name in ("bits", "groups")}
        if isinstance(split, BoardsSplit):
            own = _prospects(split) | {name: own[name] for name in ("bits", "groups")}
        return {"rank": str(split.rank), game.noun: word} | own

    heading, *lines = named_table(list(map(row, splits)), left=[game.noun])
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


def choice_table(splits: Sequence[Split], game: Game) -> str:
    """Return a line for each split, with only the figures that a player chooses by.

    Its guesses count a lost game as the loss cost, since that is what the splits are sorted by.
    """
    totalled = {s.word: s for s in splits if isinstance(s, TotalledSplit) and s.mean is not None}
    risky = any(s.win_chance is not None and s.win_chance < _SURE for s in totalled.values())

    def row(split: Split) -> dict[str, str]:
        own = {game.noun: styled(game.alphabet.capitals(split.word), bold=True)}
        known = totalled.get(split.word)
        if isinstance(split, BoardsSplit):
            return own | _prospects(split) | {"": _LABELS[split.possible]}
        if totalled:
            own["guesses"] = _figure(known.mean, known.estimated) if known else "-"
        else:
            own["bits"] = f"{split.bits:.2f}"
        if risky:
            own["wins"] = (
                "-" if not known or known.win_chance is None else percent(known.win_chance)
            )
        return own | {"groups": f"{split.groups:,}", "": _LABELS[split.possible]}

    heading, *lines = named_table(list(map(row, splits)), left=[game.noun, ""])
    room = columns() - max(map(cells, lines)) - 3
    bars = [split_bar(split, room) if room >= _SHORTEST_BAR // 2 else "" for split in splits]
    return "\n".join([heading, *(f"{a}  {b}".rstrip() for a, b in zip(lines, bars, strict=True))])


def _totals(split: TotalledSplit) -> dict[str, str]:
    if split.total is None or split.win_chance is None:
        means = {
            name: _figure(getattr(split, name), split.estimated, 3) for name in ("mean", "cost")
        }
        return {"total": "-", **means, "wins": "-"}
    means = {"mean": f"{split.mean:.4f}", "cost": f"{split.cost:+.4f}"}
    return {"total": spell_total(split.total), **means, "wins": percent(split.win_chance)}


def _prospects(split: BoardsSplit) -> dict[str, str]:
    value = _figure(split.value, split.estimated)
    return {"guesses": value, "solves": percent(split.hit_chance, digits=2)}


def _figure(guesses: float | None, estimated: bool, digits: int = 2) -> str:
    return "-" if guesses is None else f"{'~' if estimated else ''}{guesses:.{digits}f}"


def spell_total(total: float) -> str:
    """Write a total in digits alone, as totals are published. A weighted one may have decimals."""
    return str(total) if isinstance(total, int) else f"{total:.10g}"


def named_table(rows: Sequence[dict[str, str]], left: Collection[str]) -> list[str]:
    """Return a table headed by the names in its rows. Columns align right, but those in `left`."""
    alignment = "".join("<" if name in left else ">" for name in rows[0])
    return table([list(rows[0]), *(list(row.values()) for row in rows)], alignment)


def table(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Return lines of columns under a heading. `alignment` has `<` or `>` for each column."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= columns() else " "
    heading, *lines = (
        in_order(gap.join(map(padded, row, widths, alignment)).rstrip()) for row in rows
    )
    return [styled(heading, dim=True), *lines]


def padded(text: str, width: int, side: str = "<") -> str:
    spare = " " * (width - cells(text))
    return text + spare if side == "<" else spare + text


def cells(text: str) -> int:
    """Return the width that `text` has on a terminal, where its styles take no room."""
    from rich.cells import cell_len

    return cell_len(_STYLE.sub("", text))
