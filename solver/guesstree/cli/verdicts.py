"""Show the referee's figures, in words and in tables."""

from typing import Protocol

from guesstree.cli.drawing import bar, cells, spell_total, table
from guesstree.cli.output import columns, show_json, wrapped
from guesstree.errors import counted, percent
from guesstree.trees.referee import Verdict
from guesstree.trees.tree import Proof

BY_WEIGHT = "* By weight. The other figures count each answer once."


class Figures(Protocol):
    @property
    def total(self) -> float: ...
    @property
    def mean(self) -> float: ...
    @property
    def worst(self) -> int: ...
    @property
    def lost(self) -> int: ...
    @property
    def lost_share(self) -> float: ...


def figures_of(tree: Figures, weighted: bool) -> dict[str, str]:
    """Return a table's columns for a tree. `BY_WEIGHT` explains the stars."""
    star = "*" if weighted else ""
    means = {f"total{star}": spell_total(tree.total), f"mean{star}": f"{tree.mean:.4f}"}
    share = {"share*": percent(tree.lost_share)} if weighted else {}
    return means | {"worst": str(tree.worst), "lost": f"{tree.lost:,}"} | share


def show_verdict(verdict: Verdict, as_json: bool, proved: Proof = Proof.NONE) -> None:
    if as_json:
        show_json(verdict)
    else:
        print(describe_verdict(verdict, proved))


def describe_verdict(verdict: Verdict, proved: Proof) -> str:
    """Return a tree's figures, and a bar for each number of guesses.

    `proved` is what a search has proved just now.
    """
    counts = {turn: verdict.distribution.get(turn, 0) for turn in range(1, verdict.worst + 1)}
    rows = [[str(turn), f"{n:,}", f"{n / verdict.answers:.1%}"] for turn, n in counts.items()]
    heading, *lines = table([["guesses", "answers", "share"], *rows], ">>>")
    room, most = min(columns() - cells(heading) - 2, 50), max(counts.values())
    bars = [bar(count / most, max(room, 1)) for count in counts.values()]
    opening = verdict.tree.game.alphabet.capitals(" ".join(verdict.opening))
    means = f"{spell_total(verdict.total)}, mean {verdict.mean:.4f}"
    counted_once = f"worst {verdict.worst}, lost {verdict.lost:,}."
    figures = f"Total {means}, {counted_once}"
    if verdict.weighted:
        figures = f"By weight: total {means}, {percent(verdict.lost_share)} of games lost. "
        figures += f"Counting each answer once, as below: {counted_once}"
    return "\n".join(
        [
            wrapped(
                f"Opens with {opening} and finds {counted(verdict.answers, 'answer')}. "
                + standing(verdict, proved)
            ),
            wrapped(figures),
            "",
            heading,
            *(f"{line}  {drawn}".rstrip() for line, drawn in zip(lines, bars, strict=True)),
        ]
    )


def standing(verdict: Verdict, proved: Proof) -> str:
    """Say what is proved of a tree. A file may claim anything, so only a search is a proof."""
    tree = verdict.tree
    if tree.proof == Proof.NONE:
        return "No proof is claimed."
    best = "safest" if tree.may_lose and not tree.settings else "optimal"
    if "loss_cost" in tree.settings and verdict.lost:  # with no loss, it is plainly optimal too
        best += f", with a loss as {tree.settings['loss_cost']} guesses,"
    own = f"given its {'opening' if tree.followers else 'opener'}"
    scope = "over every opener" if tree.proof == Proof.FULL else own
    if proved == tree.proof:
        return f"Proved {best} {scope}."
    if proved == Proof.OPENER:
        return f"Proved {best} {own}, which the record says is the best."
    return f"It claims to be {best} {scope}; `guesstree verify --prove` checks that."
