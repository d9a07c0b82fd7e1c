"""`guesstree compare` shows trees side by side, as tables, bars and a chart."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from typer import Argument

from guesstree.cli.drawing import bar, cells, named_table, padded, spell_total, table
from guesstree.cli.flags import Json
from guesstree.cli.output import columns, note, show_json, styled, wrapped
from guesstree.cli.plotting import Plot, check_plot_format, plotting
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.cli.verdicts import BY_WEIGHT, figures_of
from guesstree.errors import counted, printable, some_of
from guesstree.trees.comparison import (
    Comparison,
    Entry,
    HeadToHead,
    SharedAnswers,
    compare_trees,
    describe_axis,
    limits_of,
)
from guesstree.trees.referee import NamedVerdict
from guesstree.trees.shelf import load_named
from guesstree.trees.tree import Proof

_DIFFERENCES_SHOWN, _LEFT_OUT_NAMED = 6, 6
_SHORTEST_BAR, _LONGEST_BAR = 8, 36


def compare(
    trees: Annotated[
        list[str],
        Argument(metavar="TREE...", help="Trees' files, or their names in `guesstree trees`."),
    ],
    plot: Plot = None,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """Guess distributions side by side.

    Example: guesstree compare optimal-5 entropy-5 --plot trees.png
    """
    check_one_format(as_json, as_csv)
    check_plot_format(plot)
    comparison = compare_trees(load_named(trees))
    if plot:
        with plotting():
            from guesstree.plots import save_plot
            from guesstree.trees.chart import chart
        save_plot(chart(comparison), plot)
    if (warning := comparison.warning()) and (as_json or as_csv):
        note(warning)
    if as_json:
        show_json(comparison)
    elif as_csv:
        from guesstree.trees.table import comparison_frame

        frame = comparison_frame(comparison)
        show_csv(frame.columns, frame.rows())
    else:
        print(describe_comparison(comparison))


def describe_comparison(comparison: Comparison) -> str:
    """Return a section for each game, then for two trees how they fare against each other."""
    sections = []
    if warning := comparison.warning():
        sections.append(styled(wrapped(f"Warning: {warning}"), fg="yellow", bold=True))
    together = {name for shared in comparison.shared for name in shared.left_out}
    for entries in comparison.by_axis():
        sections.append(_figures(entries))
        if entries[0].name not in together:
            sections.append(distributions(entries))
    for shared in comparison.shared:
        sections += [_shared_figures(shared), distributions(shared.entries)]
    if comparison.head_to_head:
        sections.append(_head_to_head(comparison.head_to_head))
    return "\n\n".join(sections)


def _figures(entries: list[Entry]) -> str:
    def row(entry: Entry) -> dict[str, str]:
        return {
            "tree": printable(entry.name),
            "opener": ",".join(entry.opening),
            **({"limit": str(entry.max_guesses)} if len(limits_of(entries)) > 1 else {}),
            **figures_of(entry, entry.weighted),
            "proof": entry.proof.value,
            "excess": "?" if entry.excess is None else f"{entry.excess:+.2%}",
        }

    title = styled(wrapped(describe_axis(entries)), bold=True)
    by_limit = {entry.max_guesses: _yardstick(entry) for entry in entries}
    notes = [
        f"Within {limit}: {text}" if len(by_limit) > 1 else text for limit, text in by_limit.items()
    ]
    if entries[0].weighted:
        notes.append(BY_WEIGHT)
    lines = named_table(list(map(row, entries)), left=("tree", "opener", "proof"))
    return "\n".join([title, *lines, *map(wrapped, notes)])


def _shared_figures(shared: SharedAnswers) -> str:
    rows = [{"tree": printable(entry.name)} | figures_of(entry, False) for entry in shared.entries]
    left_out = (
        f"Left out of {printable(name)}: {some_of(words, _LEFT_OUT_NAMED)}."
        for name, words in shared.left_out.items()
        if words
    )
    title = styled(wrapped(shared.title()), bold=True)
    notes = map(wrapped, ["Each of these answers counts once.", *left_out])
    return "\n".join([title, *named_table(rows, left=["tree"]), *notes])


def _yardstick(entry: Entry) -> str:
    """Say what the excess is measured from, and how far that can be trusted."""
    if entry.optimum is None:
        return "No proven tree for this game is at hand, so the excess over the optimum is unknown."
    name, best = printable(entry.optimum.name), entry.optimum
    claim = f"Excess is over a total of {spell_total(best.total)}, which {name} claims is optimal"
    if best.proof == Proof.FULL:
        return f"{claim}."
    opener = entry.tree.game.alphabet.capitals(best.opener)
    return f"{claim} only for the opener {opener}. The optimum may be lower."


def distributions(entries: Sequence[NamedVerdict]) -> str:
    """Draw a panel of bars for each tree, all to one scale, as many abreast as there is room."""
    turns = range(1, max(entry.worst for entry in entries) + 1)
    most = max(max(entry.distribution.values()) for entry in entries)
    margin = ["guesses", *(str(turn).rjust(7) for turn in turns)]
    names = [printable(entry.name) for entry in entries]
    digits, room = len(f"{most:,}"), columns() - len(margin[0])
    narrowest = max(digits + 1 + _SHORTEST_BAR, *map(cells, names)) + 2
    bands = -(-len(entries) // max(1, room // narrowest))
    abreast = -(-len(entries) // bands)
    width = max(min(room // abreast, digits + 3 + _LONGEST_BAR), narrowest) - 2

    def panel(name: str, entry: NamedVerdict) -> list[str]:
        counts = map(Counter(entry.distribution).__getitem__, turns)
        bars = (f"{count:{digits},} {bar(count / most, width - digits - 1)}" for count in counts)
        return [padded(line, width) for line in (styled(name, bold=True), *bars)]

    panels = list(map(panel, names, entries))
    title = "Answers, not weighted:\n" if entries[0].weighted else ""
    return title + "\n\n".join(
        "\n".join("  ".join(row).rstrip() for row in zip(margin, *band, strict=True))
        for band in (panels[at : at + abreast] for at in range(0, len(panels), abreast))
    )


def _head_to_head(duel: HeadToHead) -> str:
    (first, won), (second, lost) = ((printable(name), wins) for name, wins in duel.wins.items())
    summary = (
        f"{first} is faster on {counted(won, 'answer')} and {second} on {lost:,}; "
        f"they tie on {duel.ties:,}."
    )
    if not duel.differences:
        return wrapped(summary)
    rows = [["answer", "tree", "guesses"]]
    for difference in duel.differences[:_DIFFERENCES_SHOWN]:
        for label, (name, path) in zip(
            (difference.answer, ""), difference.paths.items(), strict=True
        ):
            rows.append([label, printable(name), f"{len(path)}: {' '.join(path)}"])
    return "\n".join([wrapped(f"{summary} They differ most on:"), *table(rows, "<<<")])
