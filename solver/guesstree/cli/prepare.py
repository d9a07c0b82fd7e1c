"""`guesstree prepare`: a tree for the player's own opener, kept where lookups find it."""

from dataclasses import replace

from guesstree.advice.options import Options, Setup
from guesstree.cli.building import Jobs, working
from guesstree.cli.options import GAME, Json, options_with_defaults, show_notes, takes
from guesstree.cli.output import note, show_json
from guesstree.cli.trees import describe_verdict
from guesstree.errors import BadInput, NoResult
from guesstree.ranking.strategies import OPTIMAL, RECURSIVE
from guesstree.rules.game import Game
from guesstree.rules.words import capitals
from guesstree.search.checkpoint import discard_checkpoints
from guesstree.trees.build import build_tree
from guesstree.trees.referee import Verdict
from guesstree.trees.shelf import saved_trees_folder
from guesstree.trees.store import save_tree


@takes(*GAME, "opener", saved_defaults=True)
def prepare(options: Options, jobs: Jobs = None, as_json: Json = False) -> None:
    """Build and keep the optimal tree for your opener.

    `next`, `play` and `review` then use it by themselves. With no lists given or saved, it also
    builds a tree on the `likely` list, which `play` uses.

    Example: guesstree prepare --opener crane
    """
    options = options_with_defaults(options, filter(None, [options.opener]))
    setup = Setup(options)
    show_notes(setup)
    if setup.opener is None:
        raise BadInput("there is no opener to prepare. Give one, as --opener crane.")

    games = [setup.whole_game]
    if options.answers is None and options.guesses is None:
        games.append(Setup(replace(options, answers="likely")).whole_game)
    kept = dict(_keep(game, setup.opener, jobs) for game in games)
    if as_json:
        trees = [{"name": name} | verdict.as_json() for name, verdict in kept.items()]
        show_json({"trees": trees})
    else:
        print("\n\n".join(f"Kept as {name}.\n{describe_verdict(v)}" for name, v in kept.items()))


def _keep(game: Game, opener: str, jobs: int | None) -> tuple[str, Verdict]:
    """The optimal tree, or the `recursive` one for `likely`, which is too long to prove."""
    name = f"{opener}{'-likely' * bool(game.reserve)}-{game.mode}-{game.digest[:6]}"
    path = saved_trees_folder() / f"{name}.json"
    with working(path, jobs) as work:
        try:
            tree = build_tree(game, RECURSIVE if game.reserve else OPTIMAL, opener, work)
        except NoResult:
            note(
                f"no tree from {capitals(opener, game.dotless)} always finishes within "
                f"{game.max_guesses} guesses, so this one aims at the fewest guesses on average."
            )
            tree = build_tree(game, RECURSIVE, opener, work)
    verdict = save_tree(tree, path)
    discard_checkpoints(path)
    return name, verdict
