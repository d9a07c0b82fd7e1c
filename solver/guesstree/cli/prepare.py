"""`guesstree prepare` builds a tree for the player's opener, and keeps it for lookups."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.building.checkpoint import discard_checkpoints
from guesstree.building.whole import build_tree
from guesstree.cli.flags import GAME, STRATEGY, Json, advisor_with_notes, takes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.cli.verdicts import standing
from guesstree.cli.working import Jobs, working
from guesstree.engine.strategies import OPTIMAL
from guesstree.errors import BadInput, counted, percent, printable
from guesstree.lists.builtin import is_builtin
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import Setup, set_up
from guesstree.rules.alphabet import is_word
from guesstree.rules.game import digest
from guesstree.rules.position import Position
from guesstree.trees.referee import NamedVerdict
from guesstree.trees.shelf import saved_trees_folder
from guesstree.trees.store import save_tree

#: The length in characters, each of which may take four of the 255 bytes of a file's name.
_LONGEST_OPENING = 44


@takes(*GAME, *STRATEGY, "opener", saved_defaults=True)
def prepare(options: Options, jobs: Jobs = None, as_json: Json = False) -> None:
    """Build and keep the best tree for your opener.

    `next`, `play` and `review` then look their moves up in it.

    Example: guesstree prepare --opener crane
    """
    setup = advisor_with_notes(replace(options, boards=1)).setup
    if not setup.opening:
        raise BadInput("there is no opener to prepare. Give one, as --opener crane.")
    if setup.game is not setup.whole_game:
        note(
            "this tree will not be used while you have past or excluded answers, since moves are "
            "then searched afresh. It is for the whole list. Press Ctrl-C if you do not want it."
        )
    kept = _keep(setup, jobs)
    if as_json:
        show_json({"trees": [kept.as_json()]})
    else:
        print(_describe(kept, setup))


def _keep(setup: Setup, jobs: int | None) -> NamedVerdict:
    """Build and save a tree: by default the one with the fewest expected guesses."""
    game, options, opening, strategy = setup.whole_game, setup.options, setup.opening, setup.mover
    if options.strategy is None and not game.has_rare_words:  # the list is short enough for a proof
        strategy = replace(OPTIMAL, loss_cost=setup.loss_cost)
    named = [strategy.name] if options.names_strategy else []
    if options.loss_cost:
        named.append(str(options.loss_cost))
    listed = ["likely"] if game.reserve else []
    name = "-".join([_in_a_file_name(opening), *listed, *named, game.mode, game.digest[:6]])
    path = saved_trees_folder() / f"{name}.json"
    with working(path, jobs) as work:
        verdict = save_tree(build_tree(game, strategy, opening, work), path)
    discard_checkpoints(path)
    return NamedVerdict(**vars(verdict), name=name)


def _in_a_file_name(opening: Sequence[str]) -> str:
    """Spell an opening so that any system takes it in a file's name, and no other is spelled so."""
    safe = ["".join(c if is_word(f"a{c}") or c.isdigit() else "_" for c in w) for w in opening]
    name = "-".join(safe)[:_LONGEST_OPENING]
    is_whole = name.split("-") == list(opening)
    return name if is_whole else f"{name}-{digest(opening)[:6]}"


def _describe(kept: NamedVerdict, setup: Setup) -> str:
    game, options = kept.tree.game, setup.options
    opening, answers = game.alphabet.capitals(" ".join(kept.opening)), options.answers or "answers"
    listed = f"the list `{answers}`" if is_builtin(answers) else printable(str(answers))
    wins = f"wins {percent(1 - kept.lost_share)} of games" if kept.lost else "always wins"
    sentences = [
        f"{opening} on {listed} ({counted(kept.answers, game.noun)}, {game.rules}) takes "
        f"{kept.played():.2f} guesses on average, and {wins} within {game.max_guesses}."
    ]
    own = OneBoardAdvisor(set_up(Options(loaded=game))).look_up(Position.of(game))
    if own and own.guess and own.expected and (own.guess,) != kept.opening:
        sentences.append(
            f"The solver's {game.alphabet.capitals(own.guess)} takes {own.expected:.2f}."
        )
    sentences.append(standing(kept, kept.proof))
    return f"{wrapped(' '.join(sentences))}\nKept as {kept.name}."
