"""`guesstree diff` shows what an edit to a list did to its tree."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument

from guesstree.cli.compare import distributions
from guesstree.cli.drawing import named_table, table
from guesstree.cli.flags import Json
from guesstree.cli.output import show_json, wrapped
from guesstree.cli.plotting import Plot, check_plot_format, plotting
from guesstree.cli.verdicts import BY_WEIGHT, figures_of
from guesstree.errors import counted, printable, some_of
from guesstree.trees.changes import ChangedAnswer, Changes, changes_between
from guesstree.trees.comparison import compare_trees
from guesstree.trees.shelf import load_named

_WORDS_NAMED, _GAMES_SHOWN = 12, 5


def diff(
    old: Annotated[str, Argument(metavar="OLD", help="A tree's file, or its name.")],
    new: Annotated[str, Argument(metavar="NEW", help="The tree to set beside it.")],
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """What changed from one tree to another: its words, its moves and its games.

    Example: guesstree diff entropy-5 optimal-5
    """
    check_plot_format(plot)
    trees = load_named([old, new])
    changes = changes_between(trees)
    if plot:
        with plotting():
            from guesstree.plots import save_plot
            from guesstree.trees.chart import chart
        save_plot(chart(compare_trees(trees)), plot)
    if as_json:
        show_json(changes)
    else:
        print("\n\n".join(filter(None, _sections(changes))))


def _sections(changes: Changes) -> Iterator[str]:
    yield "\n".join(map(wrapped, [*_about_lists(changes), _about_moves(changes)]))
    for title, sign in (("Quicker", -1), ("Slower", 1)):
        yield _answers(title, [c for c in changes.changed if (c.after - c.before) * sign > 0])
    is_weighted = any(tree.weighted for tree in changes.trees)
    rows = [
        {"tree": printable(tree.name), "answers": f"{tree.answers:,}"}
        | figures_of(tree, is_weighted)
        for tree in changes.trees
    ]
    yield "\n".join([*named_table(rows, left=["tree"]), *([BY_WEIGHT] if is_weighted else [])])
    yield distributions(changes.trees)


def _about_lists(changes: Changes) -> list[str]:
    old, new = (verdict.tree.game for verdict in changes.trees)
    lists = {
        "Answers added": changes.added,
        "Answers removed": changes.removed,
        "Guesses added": changes.guesses_added,
        "Guesses removed": changes.guesses_removed,
        "Weights changed": changes.reweighted,
    }
    lines = [
        f"{title} ({len(words):,}): {some_of(words, _WORDS_NAMED)}."
        for title, words in lists.items()
        if words
    ] or ["The lists are the same."]
    if old.mode != new.mode:
        lines.append(f"The mode changed from {old.mode} to {new.mode}.")
    if old.max_guesses != new.max_guesses:
        lines.append(f"The limit changed from {old.max_guesses} guesses to {new.max_guesses}.")
    return lines


def _about_moves(changes: Changes) -> str:
    old, new = map(changes.trees[1].tree.game.alphabet.capitals, changes.openers)
    if old != new:
        return f"The opener changed from {old} to {new}, and so every later position did."
    moves = counted(changes.moves_shared, "move")
    changed = f"{changes.moves_changed:,}" if changes.moves_changed else "none"
    return f"The opener is still {new}. Of {moves} in positions that both reach, {changed} changed."


def _answers(title: str, changed: Sequence[ChangedAnswer]) -> str:
    if not changed:
        return wrapped(f"No answer got {title.lower()}.")
    rows = [["answer", "before", "after"]]
    for each in changed[:_GAMES_SHOWN]:
        rows.append([each.answer, *(f"{len(path)}: {' '.join(path)}" for path in each.paths)])
    lines = [f"{title}: {counted(len(changed), 'answer')}.", *table(rows, "<<<")]
    if others := [each.answer for each in changed[_GAMES_SHOWN:]]:
        lines.append(wrapped(f"Also {some_of(others, _WORDS_NAMED)}."))
    return "\n".join(lines)
