"""Write a tree in the forms that other programs read. Each comes from the referee's replay."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from guesstree.errors import unknown
from guesstree.formats import Format
from guesstree.rules.clues import Clues
from guesstree.trees.notation import pattern_cell
from guesstree.trees.referee import examine
from guesstree.trees.tree import Tree

_GAMES = Format("games")

#: For each answer, in code point order, the clues of its game. The last one wins.
Games = dict[str, Clues]


def export_tree(tree: Tree, form: str) -> bytes:
    """Return the tree in one of `FORMATS`, or raise FaultyTree if it fails its check."""
    if form not in FORMATS:
        raise unknown("format", form, FORMATS)
    return FORMATS[form](tree, games_of(tree))


def games_of(tree: Tree) -> Games:
    paths, clue_for = examine(tree)[1], tree.game.clue_for
    return {answer: tuple(clue_for(guess, answer) for guess in paths[answer]) for answer in paths}


def games_table(tree: Tree, games: Games) -> dict[str, list[Any]]:
    """Return columns with a row for each answer."""
    game = tree.game
    return {
        "answer": list(games),
        "weight": [game.weight[answer] / game.scale for answer in games],
        "guesses": [len(clues) for clues in games.values()],
        "path": [[clue.guess for clue in clues] for clues in games.values()],
        "patterns": [[clue.spelled for clue in clues] for clues in games.values()],
    }


def _as_text(tree: Tree, games: Games) -> bytes:
    """Write lines like `salet BBBBB1 courd GGGGG2`, with what repeats the line above left blank."""
    rule, length = tree.game.feedback, tree.game.length

    def cells(clues: Clues) -> Iterator[str]:
        for turn, clue in enumerate(clues, 1):
            yield from (clue.guess, pattern_cell(rule, clue.pattern, length, turn))

    lines = []
    for above, row in pairwise([[], *sorted(list(cells(clues)) for clues in games.values())]):
        shared = next((at for at, cell in enumerate(above) if cell != row[at]), 0)
        lines.append(" ".join([" " * len(cell) for cell in row[:shared]] + row[shared:]))
    return _encoded(lines)


def _as_paths(_: Tree, games: Games) -> bytes:
    return _encoded([",".join(clue.guess for clue in clues) for clues in games.values()])


def _as_dot(_: Tree, games: Games) -> bytes:
    """Draw a box for each move, green where it can win, and an arrow for each pattern.

    No word has a backslash or a double quote, so between quotes it is plain text to Graphviz.
    """
    guesses = {clues[:at]: clue.guess for clues in games.values() for at, clue in enumerate(clues)}
    winning = {clues[:-1] for clues in games.values()}
    number = {before: place for place, before in enumerate(sorted(guesses))}
    lines = [
        "digraph tree {",
        "  rankdir=LR;",
        '  node [shape=box, style="rounded,filled", fillcolor="#eeeeee", fontname=Helvetica];',
        "  edge [fontname=Courier, fontsize=10];",
    ]
    for before, node in number.items():
        fill = ', fillcolor="#b7dfb0"' if before in winning else ""
        lines.append(f'  {node} [label="{guesses[before]}"{fill}];')
        if before:
            lines.append(f'  {number[before[:-1]]} -> {node} [label="{before[-1].spelled}"];')
    return _encoded([*lines, "}"])


def _as_parquet(tree: Tree, games: Games) -> bytes:
    """Write a row for each answer, and put the format's version and the game in the metadata."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    game = tree.game
    stamp = _GAMES.metadata(
        game=game.digest,
        **game.feedback.stamp,
        mode=game.mode,
        max_guesses=game.max_guesses,
        strategy=tree.strategy,
        proof=tree.proof,
    )
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(games_table(tree, games), metadata=stamp), sink)
    return sink.getvalue().to_pybytes()


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


FORMATS: dict[str, Callable[[Tree, Games], bytes]] = {
    "text": _as_text,
    "paths": _as_paths,
    "dot": _as_dot,
    "parquet": _as_parquet,
}
