"""Draw a comparison as a picture: for each game, every tree's distribution and its mean."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from guesstree.errors import percent, printable
from guesstree.plots import ACCENT, FAINT, GRID, INK, WIDTH, plot_style
from guesstree.trees.comparison import Comparison, Entry, limits_of
from guesstree.trees.tree import Proof

#: A colour for each number of guesses, from cool to hot on a scale that suits the colour-blind.
_COLOURS = ("#313695", "#4575b4", "#abd9e9", "#fee090", "#f46d43", "#a50026", "#222222")
#: Games of this many guesses or more share the last colour.
_LONG_GAME = len(_COLOURS)
_LONGEST_NAME = 32
#: The sizes of the picture's parts, in inches.
_ROW, _AROUND_PANEL = 0.3, 1.05


@plot_style()
def chart(comparison: Comparison) -> Figure:
    games = comparison.panels()
    rows = [len(entries) + 0.8 for _, entries in games]
    height = _ROW * sum(rows) + _AROUND_PANEL * len(games) + 0.3
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    panels = figure.subplots(len(games), 2, squeeze=False, width_ratios=[3, 2], height_ratios=rows)
    for (title, entries), (left, right) in zip(games, panels, strict=True):
        best_first = sorted(entries, key=lambda entry: entry.mean)
        left.set_title(title, pad=5)
        left.set_ylim(len(entries) - 0.4, -1.2)
        right.set(ylim=left.get_ylim(), yticks=[])
        _draw_shares(left, best_first)
        _draw_means(right, best_first)
    turns = {min(turn, _LONG_GAME) for s in comparison.trees for turn in s.distribution}
    keys = [
        Patch(color=_colour(turn), label=f"{turn} or more" if turn == _LONG_GAME else str(turn))
        for turn in sorted(turns)
    ]
    keys.insert(0, Patch(visible=False, label="Guesses to find the answer:"))
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), handlelength=1)
    return figure


def _draw_shares(axes: Axes, entries: list[Entry]) -> None:
    """Draw a bar for each tree, divided by the number of guesses that the answers take."""
    for row, entry in enumerate(entries):
        start = 0.0
        for turn, count in entry.distribution.items():
            share = count / entry.answers
            axes.barh(row, share, 0.78, start, color=_colour(turn), linewidth=0)
            if share >= 0.055:
                ink = INK if 3 <= turn <= 5 else "white"
                middle = start + share / 2
                axes.text(middle, row, f"{share:.0%}", ha="center", va="center", color=ink, size=8)
            start += share
    axes.set_yticks(range(len(entries)), [_label(entry, entries) for entry in entries])
    label = "share of the answers, not weighted" if entries[0].weighted else "share of the answers"
    axes.set(xlim=(0, 1), xlabel=label)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_means(axes: Axes, entries: list[Entry]) -> None:
    """Draw a dot for each tree's mean, on a stem from the optimum where one is known."""
    optimum = entries[0].optimum if len(limits_of(entries)) == 1 else None
    means = [entry.mean for entry in entries]
    for row, entry in enumerate(entries):
        figures = [f"{entry.mean:.3f}", f"worst {entry.worst}"]
        if entry.excess:
            figures[0] += f" ({entry.excess:+.1%})"
        if entry.weighted:
            figures.append(f"lost {entry.lost:,}, or {percent(entry.lost_share)} by weight")
        elif entry.lost:
            figures.append(f"lost {entry.lost:,}")
        right_edge = axes.get_yaxis_transform()
        axes.text(1.03, row, ", ".join(figures), transform=right_edge, va="center", size=9)
        axes.axhline(row, color=GRID, linewidth=0.8, zorder=0)
    axes.plot(means, range(len(means)), "o", color=INK, markersize=5, zorder=3)
    if optimum:
        opener = optimum.tree.game.alphabet.capitals(optimum.opener)
        name = "optimum" if optimum.proof == Proof.FULL else f"best from {opener}"
        axes.hlines(range(len(means)), optimum.mean, means, color=FAINT, linewidth=1.2)
        axes.axvline(optimum.mean, color=ACCENT, linewidth=1)
        axes.text(optimum.mean, -0.75, f" {name}", color=ACCENT, va="center", size=9)
    axes.margins(x=0.08)
    axes.set_xlabel("mean guesses, weighted" if entries[0].weighted else "mean guesses")
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.ticklabel_format(axis="x", useOffset=False)


def _label(entry: Entry, entries: list[Entry]) -> str:
    name = printable(entry.name)
    shown = name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
    limit = f", within {entry.max_guesses}" if len(limits_of(entries)) > 1 else ""
    return f"{shown} ({entry.tree.game.alphabet.capitals(' '.join(entry.opening))}{limit})"


def _colour(turn: int) -> str:
    return _COLOURS[min(turn, _LONG_GAME) - 1]
