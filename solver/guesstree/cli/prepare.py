"""`guesstree prepare`: a tree for the player's own opener, kept where lookups find it."""

from dataclasses import replace

from guesstree.building.whole import build_tree
from guesstree.cli.flags import GAME, Json, advisor_for, takes
from guesstree.cli.output import note, show_json
from guesstree.cli.trees import describe_verdict
from guesstree.cli.working import Jobs, working
from guesstree.errors import BadInput, NoResult
from guesstree.jobs.checkpoint import discard_checkpoints
from guesstree.planning.strategies import OPTIMAL, RECURSIVE
from guesstree.rules.game import Game
from guesstree.setup.options import Options
from guesstree.setup.resolve import set_up
from guesstree.trees.referee import NamedVerdict
from guesstree.trees.shelf import saved_trees_folder
from guesstree.trees.store import save_tree


@takes(*GAME, "opener", saved_defaults=True)
def prepare(options: Options, jobs: Jobs = None, as_json: Json = False) -> None:
    """Build and keep the optimal tree for your opener.

    `next`, `play` and `review` then use it by themselves. With no lists given or saved, it also
    builds a tree on the `likely` list, which `play` uses.

    Example: guesstree prepare --opener crane
    """
    setup = advisor_for(options).setup
    if setup.opener is None:
        raise BadInput("there is no opener to prepare. Give one, as --opener crane.")

    games = [setup.whole_game]
    if setup.options.answers is None and setup.options.guesses is None:
        games.append(set_up(replace(setup.options, answers="likely", config=False)).whole_game)
    kept = [_keep(game, setup.opener, jobs) for game in games]
    if as_json:
        show_json({"trees": [verdict.as_json() for verdict in kept]})
    else:
        print("\n\n".join(f"Kept as {tree.name}.\n{describe_verdict(tree)}" for tree in kept))


def _keep(game: Game, opener: str, jobs: int | None) -> NamedVerdict:
    """The optimal tree, or the `recursive` one for `likely`, which is too long to prove."""
    name = f"{opener}{'-likely' * bool(game.reserve)}-{game.mode}-{game.digest[:6]}"
    path = saved_trees_folder() / f"{name}.json"
    with working(path, jobs) as work:
        try:
            tree = build_tree(game, RECURSIVE if game.reserve else OPTIMAL, opener, work)
        except NoResult:
            note(
                f"no tree from {game.alphabet.capitals(opener)} always finishes within "
                f"{game.max_guesses} guesses, so this one aims at the fewest guesses on average."
            )
            tree = build_tree(game, RECURSIVE, opener, work)
    verdict = save_tree(tree, path)
    discard_checkpoints(path)
    return NamedVerdict(**vars(verdict), name=name)
