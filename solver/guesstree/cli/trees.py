"""`guesstree trees` and `guesstree verify`."""

from typing import Annotated, Any

from typer import Argument

from guesstree.cli.drawing import bar, cells, printable, table
from guesstree.cli.flags import Json
from guesstree.cli.output import columns, note, show_json, wrapped
from guesstree.errors import GuesstreeError, counted
from guesstree.trees import referee
from guesstree.trees.referee import NamedVerdict, Verdict
from guesstree.trees.shelf import find_tree, saved_trees_folder, shelf
from guesstree.trees.store import load_tree, verify_file
from guesstree.trees.tree import Proof

TreeArgument = Annotated[
    str, Argument(metavar="TREE", help="A tree's file, or its name in `guesstree trees`.")
]

_PROOFS = {
    Proof.NONE: "No proof is claimed.",
    Proof.OPENER: "Proved optimal given its opener.",
    Proof.FULL: "Proved optimal over every opener.",
}


class Listed(NamedVerdict):
    shipped: bool
    length: int
    mode: str
    max_guesses: int
    weighted: bool


def trees(as_json: Json = False) -> None:
    """The shipped and saved trees, whose names work wherever TREE does.

    Example: guesstree trees
    """
    listed = []
    for name, path, _, shipped in shelf():
        try:
            verdict = referee.verify(load_tree(path).tree)
            listed.append(Listed(**vars(verdict), name=name, shipped=shipped, **_rules(verdict)))
        except GuesstreeError as error:
            note(f"{name} is left out: {error}")
    if as_json:
        show_json({"trees": [tree.as_json() for tree in listed]})
        return
    sections = []
    for shipped, title in ((True, "Shipped:"), (False, f"Saved in {saved_trees_folder()}:")):
        if some := [tree for tree in listed if tree.shipped == shipped]:
            sections.append("\n".join([title, *_shelf_table(some)]))
    print("\n\n".join(sections))


def verify(tree: TreeArgument, as_json: Json = False) -> None:
    """Replay every answer through a tree, and check that each move is legal.

    Example: guesstree verify optimal-5
    """
    show_verdict(verify_file(find_tree(tree)), as_json)


def show_verdict(verdict: Verdict, as_json: bool) -> None:
    if as_json:
        show_json(verdict)
    else:
        print(describe_verdict(verdict))


def describe_verdict(verdict: Verdict) -> str:
    """A tree's figures, and a bar for each number of guesses."""
    counts = {turn: verdict.distribution.get(turn, 0) for turn in range(1, verdict.worst + 1)}
    rows = [[str(turn), f"{n:,}", f"{n / verdict.answers:.1%}"] for turn, n in counts.items()]
    heading, *lines = table([["guesses", "answers", "share"], *rows], ">>>")
    room, most = min(columns() - cells(heading) - 2, 50), max(counts.values())
    bars = [bar(count / most, max(room, 1)) for count in counts.values()]
    return "\n".join(
        [
            wrapped(
                f"Opens with {verdict.tree.game.alphabet.capitals(verdict.opener)} and finds "
                f"{counted(verdict.answers, 'answer')}. {_PROOFS[verdict.proof]}"
            ),
            wrapped(
                f"Total {spell_total(verdict.total)}, mean {verdict.mean:.4f}, "
                f"worst {verdict.worst}, lost {verdict.lost:,}."
            ),
            "",
            heading,
            *(f"{line}  {drawn}".rstrip() for line, drawn in zip(lines, bars, strict=True)),
        ]
    )


def spell_total(total: float) -> str:
    """Digits alone, as totals are published; a weighted total may have decimals."""
    return str(total) if isinstance(total, int) else f"{total:.10g}"


def _rules(verdict: Verdict) -> dict[str, Any]:
    game = verdict.tree.game
    rules = {name: getattr(game, name) for name in ("length", "mode", "max_guesses")}
    return rules | {"weighted": game.weights is not None}


def _shelf_table(listed: list[Listed]) -> list[str]:
    heading = ["name", "length", "answers", "mode", "strategy", "opener", "mean", "worst", "proof"]
    rows = [
        [
            *(printable(tree.name), str(tree.length), f"{tree.answers:,}", tree.mode),
            *(tree.strategy, tree.opener, f"{tree.mean:.4f}", str(tree.worst), tree.proof),
        ]
        for tree in listed
    ]
    return table([heading, *rows], "<>><<<>><")
