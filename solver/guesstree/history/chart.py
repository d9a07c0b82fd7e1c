"""Draw a history: for each puzzle, the guesses taken beside the solver's, and cost and luck."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from guesstree.errors import counted
from guesstree.history.sums import GameRow, PuzzleSums, Sums
from guesstree.plots import ACCENT, BLUE, FAINT, GRID, INK, WIDTH, plot_style

_PANEL_HEIGHT = 3.2
#: The running means are over about this share of the games, and at most over so many.
_WINDOW_SHARE, _WIDEST_WINDOW = 0.2, 100
_DATES_SHOWN = 4
#: A bar is at least this share of the tallest, so that one game among thousands shows.
_LEAST_BAR = 0.012
#: Lost games are marked at this share of the height, under the lines.
_LOSSES_AT = 0.05


@plot_style()
def chart(sums: Sums) -> Figure:
    figure = Figure(figsize=(WIDTH, _PANEL_HEIGHT * len(sums.puzzles)), layout="constrained")
    panels = figure.subplots(len(sums.puzzles), 2, squeeze=False, width_ratios=[2, 3])
    for puzzle, (left, right) in zip(sums.puzzles, panels, strict=True):
        kind = puzzle.puzzle, puzzle.practice
        left.set_title(f"{puzzle.title} ({counted(puzzle.played, 'game')})")
        _draw_distributions(left, puzzle)
        _draw_course(right, [game for game in sums.games if (game.puzzle, game.practice) == kind])
    return figure


def _draw_distributions(axes: Axes, puzzle: PuzzleSums) -> None:
    places = np.arange(len(puzzle.distribution))
    least = _LEAST_BAR * max(*puzzle.distribution.values(), *puzzle.solver_distribution.values())
    for shift, label, colour, counts in (
        (-0.2, "you", INK, puzzle.distribution),
        (0.2, "the solver", "#b5b5b5", puzzle.solver_distribution),
    ):
        heights = [count and max(count, least) for count in counts.values()]
        bars = axes.bar(places + shift, heights, 0.4, color=colour, label=label)
        axes.bar_label(bars, [f"{count:,}" if count else "" for count in counts.values()], size=8)
    axes.set_xticks(places, list(puzzle.distribution))
    axes.set(xlabel="guesses taken, on the same answers", yticks=[])
    axes.margins(y=0.25)
    axes.legend(loc="upper left", ncols=2)


def _draw_course(axes: Axes, games: Sequence[GameRow]) -> None:
    """Draw what choices and luck added to each win, as a mean over the wins up to it.

    A loss would dwarf them, so it is only marked.
    """
    wins = {number: game for number, game in enumerate(games) if game.solved}
    window = max(1, min(round(len(wins) * _WINDOW_SHARE), _WIDEST_WINDOW))
    for label, colour, added in (
        ("your choices", ACCENT, [game.cost for game in wins.values()]),
        ("luck", BLUE, [-game.luck_guesses for game in wins.values()]),
    ):
        means = np.convolve(added, np.ones(window) / window, "valid") if wins else np.empty(0)
        style = "o-" if window == 1 else "-"
        axes.plot(list(wins)[window - 1 :], means, style, color=colour, label=label)
    if lost := [number for number in range(len(games)) if number not in wins]:
        heights, along = [_LOSSES_AT] * len(lost), axes.get_xaxis_transform()
        axes.plot(lost, heights, "x", color=INK, transform=along, label=f"{len(lost):,} lost")
    axes.axhline(0, color=FAINT, linewidth=0.8)
    axes.grid(axis="y", color=GRID)
    axes.set_title("Guesses added to a win" + (f", over the last {window}" if window > 1 else ""))
    ticks = np.unique(np.linspace(0, len(games) - 1, _DATES_SHOWN).round().astype(int))
    axes.set_xticks(ticks, [games[number].date for number in ticks])
    axes.set_xlabel("games, in the order played")
    axes.yaxis.set_major_locator(MaxNLocator(5))
    axes.margins(y=0.25)
    axes.legend(loc="upper left", ncols=3)
