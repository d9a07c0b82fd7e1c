"""The games and trees on offer. A request chooses among them by name, and never names a file."""

import copy
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from guesstree.advice.advisor import Advisor, with_length_of
from guesstree.advice.options import Options
from guesstree.errors import BadInput, unknown
from guesstree.ranking.strategies import STRATEGIES, strategy_named
from guesstree.rules.clues import Clues
from guesstree.rules.modes import Mode, parse_mode
from guesstree.trees.shelf import find_tree, shelf
from guesstree.trees.tree import Tree
from guesstree.web.desk import Desk
from guesstree.web.fields import ANSWER_LISTS, GameFields, NextFields
from guesstree.web.limits import CACHED_GAMES, check_count

#: The lengths of the built-in lists.
_LENGTHS = (5, 6)


def name_trees(sources: Iterable[str]) -> dict[str, Path]:
    """The files of these TREE arguments and then of the shipped trees, each named by its stem."""
    paths: dict[str, Path] = {}
    for path in (*map(find_tree, sources), *_shipped().values()):
        if not paths.setdefault(path.stem, path).samefile(path):
            raise BadInput(f"two trees would be named {path.stem}. Rename {paths[path.stem]}.")
    return paths


def _shipped() -> dict[str, Path]:
    return {tree.name: tree.path for tree in shelf(saved_trees=False)}


class Catalogue:
    """Reads each tree once, so a file that changes later changes no reply."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._shipped = _shipped()
        self._advisors = {
            name: Advisor(Options(tree=path), saved_trees=False) for name, path in paths.items()
        }
        self.trees = {name: a.setup.tree[0] for name, a in self._advisors.items() if a.setup.tree}
        self._desk = lru_cache(CACHED_GAMES)(self._new_desk)

    def tree(self, name: str) -> Tree:
        if name not in self.trees:
            raise unknown("tree", name, self.trees)
        return self.trees[name]

    def desk(self, fields: GameFields, typed: Iterable[str] = ()) -> Desk:
        """The desk for a request's game. Unless given, the length is that of a typed word."""
        strategy = None if fields.strategy is None else strategy_named(fields.strategy).name
        mode = None if fields.mode is None else parse_mode(fields.mode)
        if fields.tree is not None:
            game = self.tree(fields.tree).game
            agrees = fields.length in (None, game.length) and mode in (None, game.mode)
            if not agrees or fields.answers is not None:
                raise BadInput(
                    f"the tree {fields.tree} carries its own game ({game}). "
                    "Leave out length, mode and answers."
                )
            return self._desk(Options(tree=fields.tree, strategy=strategy))
        if fields.answers not in (None, *ANSWER_LISTS):
            raise unknown("list", fields.answers, ANSWER_LISTS)
        length = with_length_of(typed, Options(length=fields.length)).length
        return self._desk(
            Options(
                answers=fields.answers or "answers",
                length=_LENGTHS[0] if length is None else length,
                mode=mode or Mode.NORMAL,
                strategy=strategy,
            )
        )

    def desk_and_clues(self, fields: NextFields, words: Iterable[str] = ()) -> tuple[Desk, Clues]:
        desk = self.desk(fields, [*fields.clue, *words])
        clues = desk.advisor.clues(fields.clue)
        check_count(clues, "clues")
        return desk, clues

    def as_json(self) -> dict[str, Any]:
        """What each field of a game may be."""
        return {
            "lengths": _LENGTHS,
            "modes": list(Mode),
            "answers": ANSWER_LISTS,
            "strategies": [
                {"name": each.name, "summary": each.summary, "live": not each.searches}
                for each in STRATEGIES.values()
            ],
            "trees": [
                {
                    "name": name,
                    "shipped": name in self._shipped,
                    "length": tree.game.length,
                    "mode": tree.game.mode,
                    "max_guesses": tree.game.max_guesses,
                    "alphabet": sorted(tree.game.alphabet),
                }
                for name, tree in self.trees.items()
            ],
        }

    def _new_desk(self, options: Options) -> Desk:
        if options.tree is None:
            return Desk(Advisor(options, saved_trees=False))
        advisor = copy.copy(self._advisors[str(options.tree)])
        advisor.strategy = options.strategy_or("entropy")  # off the tree, which it shares
        return Desk(advisor)
