"""Draw a history: for each puzzle, the guesses taken beside the solver's, and cost and luck."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from guesstree.errors import counted
from guesstree.history.sums import GameRow, PuzzleTally, Tally
from guesstree.plots import ACCENT, BLUE, FAINT, GRID, INK, WIDTH, plot_style

_PANEL_HEIGHT = 3.2
#: The running means are over about this share of the games, and at most over so many.
_WINDOW_SHARE, _WIDEST_WINDOW = 0.2, 100
_DATES_SHOWN = 4


@plot_style()
def chart(tally: Tally) -> Figure:
    figure = Figure(figsize=(WIDTH, _PANEL_HEIGHT * len(tally.puzzles)), layout="constrained")
    panels = figure.subplots(len(tally.puzzles), 2, squeeze=False, width_ratios=[2, 3])
    for puzzle, (left, right) in zip(tally.puzzles, panels, strict=True):
        kind = puzzle.puzzle, puzzle.practice
        left.set_title(f"{puzzle.title()} ({counted(puzzle.played, 'game')})")
        _draw_distributions(left, puzzle)
        _draw_course(right, [game for game in tally.games if (game.puzzle, game.practice) == kind])
    return figure


def _draw_distributions(axes: Axes, puzzle: PuzzleTally) -> None:
    places = np.arange(len(puzzle.distribution))
    for shift, label, colour, counts in (
        (-0.2, "you", INK, puzzle.distribution),
        (0.2, "the solver", "#b5b5b5", puzzle.solver_distribution),
    ):
        bars = axes.bar(places + shift, list(counts.values()), 0.4, color=colour, label=label)
        axes.bar_label(bars, [f"{count:,}" if count else "" for count in counts.values()], size=8)
    axes.set_xticks(places, list(puzzle.distribution))
    axes.set(xlabel="guesses taken, on the same answers", yticks=[])
    axes.margins(y=0.25)
    axes.legend(loc="upper left", ncols=2)


def _draw_course(axes: Axes, games: Sequence[GameRow]) -> None:
    """Draw what choices and luck added to each game, as a mean over the games up to it."""
    window = max(1, min(round(len(games) * _WINDOW_SHARE), _WIDEST_WINDOW))
    numbers = np.arange(window - 1, len(games))
    for label, colour, added in (
        ("your choices", ACCENT, [game.cost for game in games]),
        ("luck", BLUE, [-game.luck_guesses for game in games]),
    ):
        means = np.convolve(added, np.ones(window) / window, "valid")
        axes.plot(numbers, means, "o-" if window == 1 else "-", color=colour, label=label)
    axes.axhline(0, color=FAINT, linewidth=0.8)
    axes.grid(axis="y", color=GRID)
    axes.set_title("Guesses added to a game" + (f", over the last {window}" if window > 1 else ""))
    ticks = np.unique(np.linspace(numbers[0], numbers[-1], _DATES_SHOWN).round().astype(int))
    axes.set_xticks(ticks, [games[number].date for number in ticks])
    axes.set_xlabel("games, in the order played")
    axes.yaxis.set_major_locator(MaxNLocator(5))
    axes.margins(y=0.25)
    axes.legend(loc="upper left", ncols=2)
