"""`guesstree prepare`: a tree for the player's own opener, kept where lookups find it."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.building.whole import build_tree
from guesstree.cli.flags import GAME, STRATEGY, Json, advisor_for, takes
from guesstree.cli.output import note, show_json
from guesstree.cli.verdicts import describe_verdict
from guesstree.cli.working import Jobs, working
from guesstree.errors import BadInput, NoResult
from guesstree.jobs.checkpoint import discard_checkpoints
from guesstree.planning.strategies import RECURSIVE
from guesstree.rules.game import Game
from guesstree.setup.options import Options
from guesstree.setup.resolve import set_up
from guesstree.trees.referee import NamedVerdict
from guesstree.trees.shelf import saved_trees_folder
from guesstree.trees.store import save_tree


@takes(*GAME, *STRATEGY, "opener", saved_defaults=True)
def prepare(options: Options, jobs: Jobs = None, as_json: Json = False) -> None:
    """Build and keep the optimal tree for your opener.

    `next`, `play` and `review` then use it by themselves. With no lists or strategy given or
    saved, it also builds a tree on the `likely` list, which `play` uses.

    Example: guesstree prepare --opener crane
    """
    setup = advisor_for(options).setup
    options, opening = setup.options, setup.opening
    if not opening:
        raise BadInput("there is no opener to prepare. Give one, as --opener crane.")

    games = [setup.whole_game]
    if options.answers is None and options.guesses is None and not options.names_strategy:
        games.append(set_up(replace(options, answers="likely", config=False)).whole_game)
    kept = [_keep(game, options, opening, jobs) for game in games]
    if as_json:
        show_json({"trees": [verdict.as_json() for verdict in kept]})
    else:
        print("\n\n".join(f"Kept as {v.name}.\n{describe_verdict(v, v.proof)}" for v in kept))


def _keep(game: Game, options: Options, opening: Sequence[str], jobs: int | None) -> NamedVerdict:
    """By default the optimal tree, or the `recursive` one for `likely`, which is long to prove."""
    strategy = options.strategy_or("recursive" if game.reserve else "optimal")
    named = [strategy.name, *map(str, filter(None, [options.loss_cost]))] * options.names_strategy
    name = "-".join(
        [*opening, *["likely"] * bool(game.reserve), *named, game.mode, game.digest[:6]]
    )
    path = saved_trees_folder() / f"{name}.json"
    with working(path, jobs) as work:
        try:
            tree = build_tree(game, strategy, opening, work)
        except NoResult:
            if options.names_strategy:
                raise
            note(
                f"no tree from {game.alphabet.capitals(','.join(opening))} always finishes within "
                f"{game.max_guesses} guesses, so this one aims at the fewest guesses on average. "
                "--strategy safest loses the fewest games."
            )
            tree = build_tree(game, RECURSIVE, opening, work)
    verdict = save_tree(tree, path)
    discard_checkpoints(path)
    return NamedVerdict(**vars(verdict), name=name)
