"""`guesstree trees` lists the trees at hand, and `guesstree verify` checks one."""

from typing import Annotated

from typer import Argument, Option

from guesstree.cli.drawing import named_table
from guesstree.cli.flags import Json
from guesstree.cli.output import note, show_json
from guesstree.cli.verdicts import BY_WEIGHT, show_verdict
from guesstree.cli.working import Jobs, working
from guesstree.errors import GuesstreeError, as_flag, percent, printable
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.trees import referee
from guesstree.trees.referee import NamedVerdict, Verdict
from guesstree.trees.shelf import find_tree, saved_trees_folder, shelf
from guesstree.trees.store import load_tree, verify_file
from guesstree.trees.tree import Proof

TreeArgument = Annotated[
    str, Argument(metavar="TREE", help="A tree's file, or its name in `guesstree trees`.")
]
Prove = Annotated[
    bool, Option("--prove", help="Search again for the proof that it claims. May take minutes.")
]


class Listed(NamedVerdict):
    shipped: bool

    @property
    def length(self) -> int:
        return self.tree.game.length

    @property
    def mode(self) -> str:
        return self.tree.game.mode

    @property
    def feedback(self) -> str:
        return self.tree.game.feedback.name


class Verified(Verdict):
    proved: bool
    """Whether a search has just found the tree's claim to be true."""


def trees(as_json: Json = False) -> None:
    """The shipped and saved trees, whose names work wherever TREE does.

    Example: guesstree trees
    """
    listed = []
    for name, path, _, shipped in shelf():
        try:
            verdict = referee.verify(load_tree(path).tree)
            listed.append(Listed(**vars(verdict), name=name, shipped=shipped))
        except GuesstreeError as error:
            note(f"{name} is left out: {error.worded(as_flag)}")
    if as_json:
        show_json({"trees": [tree.as_json() for tree in listed]})
        return
    sections = []
    folder = printable(str(saved_trees_folder()))
    for shipped, title in ((True, "Shipped:"), (False, f"Saved in {folder}:")):
        if rows := [_row(tree) for tree in listed if tree.shipped == shipped]:
            lines = named_table(rows, left=("name", "rules", "strategy", "opener", "proof"))
            sections.append("\n".join([title, *lines]))
    if any(tree.weighted for tree in listed):
        sections.append(BY_WEIGHT)
    print("\n\n".join(sections))


def verify(
    tree: TreeArgument, prove: Prove = False, jobs: Jobs = None, as_json: Json = False
) -> None:
    """Replay every answer through a tree, and check that each move is legal.

    Example: guesstree verify optimal-5
    """
    verdict = verify_file(find_tree(tree))
    if not prove:
        show_verdict(verdict, as_json)
        return
    from guesstree.building import proofs

    with working(None, jobs) as work:
        proofs.prove(verdict.tree, work)
    show_verdict(
        Verified(**vars(verdict), proved=verdict.proof != Proof.NONE), as_json, verdict.proof
    )


def _rules_of(game: Game) -> str:
    """Return the feedback unless it is Wordle's, and the mode where there is more to say."""
    named = [*game.feedback.stamp.values(), *([game.mode] if game.mode != Mode.NORMAL else [])]
    return ",".join(named) or game.mode


def _row(tree: Listed) -> dict[str, str]:
    star = "*" if tree.weighted else " "
    return {
        "name": printable(tree.name),
        "len": str(tree.length),
        "answers": f"{tree.answers:,}",
        "rules": _rules_of(tree.tree.game),
        "strategy": tree.strategy,
        "opener": ",".join(tree.opening),
        "mean ": f"{tree.mean:.4f}{star}",
        "worst": str(tree.worst),
        "lost ": percent(tree.lost_share) + star,
        "proof": tree.proof,
    }
