"""Draw a comparison as a picture: for each game, a row of bars and figures for every tree.

Each number of guesses has a column, with a bar and a count for each tree. So a long game that is
too rare to have a bar still has its count.
"""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from guesstree.errors import percent, printable
from guesstree.plots import ACCENT, BLUE, FAINT, GRID, WIDTH, plot_style
from guesstree.trees.comparison import Comparison, Entry, limits_of
from guesstree.trees.tree import Proof

#: The most columns of bars. The last one takes in all longer games.
_MOST_COLUMNS = 10
_LONGEST_NAME = 32
#: The sizes of the picture's parts, in inches.
_ROW, _AROUND_PANEL, _GAP, _BESIDE_NAMES = 0.3, 0.45, 0.2, 8.5
#: The rows that the headings take.
_HEADINGS = 1.5


@plot_style()
def chart(comparison: Comparison) -> Figure:
    games = comparison.panels()
    rows = [len(entries) + _HEADINGS for _, entries in games]
    height = _ROW * sum(rows) + _AROUND_PANEL * len(games)
    names = [_label(entry, entries) for _, entries in games for entry in entries]
    width = max(WIDTH, _width(names) + _BESIDE_NAMES)
    figure = Figure(figsize=(width, height), layout="constrained")
    panels = figure.subplots(len(games), squeeze=False, height_ratios=rows)[:, 0]
    for (title, entries), axes in zip(games, panels, strict=True):
        axes.set_title(title)
        _draw_panel(axes, sorted(entries, key=lambda entry: entry.mean), width)
    return figure


def _draw_panel(axes: Axes, entries: list[Entry], room: float) -> None:
    """Draw the names, the bars and the figures side by side. A step along the axis is an inch."""
    labels, figures = [_label(entry, entries) for entry in entries], _figures(entries)
    widths = [_width([*heading.split("\n"), *cells]) for heading, cells in figures.items()]
    for row, label in enumerate(labels):
        axes.text(0, row, label, va="center")
        axes.axhline(row - 0.5, color=GRID, linewidth=0.8)
    start = _width(labels) + _GAP
    right = _draw_counts(axes, entries, start, room - start - sum(widths))
    for (heading, cells), width in zip(figures.items(), widths, strict=True):
        right += width
        axes.text(right, -0.7, heading, ha="right", color=FAINT, size=9)
        for row, cell in enumerate(cells):
            axes.text(right, row, cell, ha="right", va="center")
    axes.set(xlim=(0, right), ylim=(len(entries) - 0.5, -0.5 - _HEADINGS))
    axes.set_axis_off()


def _draw_counts(axes: Axes, entries: list[Entry], left: float, room: float) -> float:
    """Draw how many answers take each number of guesses, and return where that ends."""
    last = min(max(entry.worst for entry in entries), _MOST_COLUMNS)
    columns: dict[int, Counter[int]] = {turn: Counter() for turn in range(1, last + 1)}
    for row, entry in enumerate(entries):
        for turn, count in entry.distribution.items():
            columns[min(turn, last)][row] += count
    longest = {turn: max(counts.values(), default=0) for turn, counts in columns.items()}
    for_text = {turn: _width([f"{count:,}", f"{turn}+"]) for turn, count in longest.items()}
    scale = max(room - sum(for_text.values()), 1) / sum(longest.values())

    heading = "answers by the guesses that they take"
    heading += ", not weighted" if entries[0].weighted else ""
    axes.text(left, -1.45, heading, color=FAINT, size=9)
    for turn, counts in columns.items():
        has_longer = turn == last and any(entry.worst > last for entry in entries)
        axes.text(left, -0.7, f"{turn}+" if has_longer else str(turn), weight="bold")
        for row, count in counts.items():
            is_lost = turn > entries[row].max_guesses
            colour = ACCENT if is_lost else BLUE
            axes.barh(row, count * scale, 0.7, left, color=colour, edgecolor=colour, linewidth=0.8)
            style = {"color": ACCENT, "weight": "bold"} if is_lost else {}
            axes.text(left + count * scale + 0.05, row, f"{count:,}", style, va="center", size=9)
        left += longest[turn] * scale + for_text[turn]
    return left


def _figures(entries: list[Entry]) -> dict[str, list[str]]:
    """Return the columns of figures by their headings, without those that would say nothing."""
    weighted, optimum = entries[0].weighted, entries[0].optimum
    figures = {"weighted\nmean" if weighted else "mean": [f"{e.mean:.3f}" for e in entries]}
    if optimum and len(limits_of(entries)) == 1:
        opener = optimum.tree.game.alphabet.capitals(optimum.opener)
        best = "the\noptimum" if optimum.proof == Proof.FULL else f"the best\nfrom {opener}"
        figures[f"over {best}"] = ["" if e.excess is None else f"{e.excess:+.2%}" for e in entries]
    if any(entry.worst > _MOST_COLUMNS for entry in entries):
        figures["worst"] = [str(entry.worst) for entry in entries]
    if any(entry.lost for entry in entries):
        figures["lost"] = [f"{entry.lost:,}" for entry in entries]
        if weighted:
            figures["lost, by\nweight"] = [percent(entry.lost_share) for entry in entries]
    return figures


def _width(texts: list[str]) -> float:
    """Return the inches that a column of these texts takes."""
    measure = text_to_path.get_text_width_height_descent
    return max(measure(text, FontProperties(), ismath=False)[0] for text in texts) / 72 + _GAP


def _label(entry: Entry, entries: list[Entry]) -> str:
    name = printable(entry.name)
    shown = name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
    limit = f", within {entry.max_guesses}" if len(limits_of(entries)) > 1 else ""
    return f"{shown} ({entry.tree.game.alphabet.capitals(' '.join(entry.opening))}{limit})"
