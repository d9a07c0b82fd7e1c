"""`guesstree prepare` builds a tree for the player's opener, and keeps it for lookups."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.building.checkpoint import discard_checkpoints
from guesstree.building.whole import build_tree
from guesstree.cli.flags import GAME, STRATEGY, Json, advisor_with_notes, takes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.cli.verdicts import standing
from guesstree.cli.working import Jobs, working
from guesstree.engine.strategies import SEARCH
from guesstree.errors import BadInput, NoResult, counted, percent, printable
from guesstree.lists.builtin import is_builtin
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import Setup, set_up
from guesstree.rules.alphabet import is_word
from guesstree.rules.game import Game, digest
from guesstree.rules.position import Position
from guesstree.trees.referee import NamedVerdict
from guesstree.trees.shelf import saved_trees_folder
from guesstree.trees.store import save_tree

#: The length in characters, each of which may take four of the 255 bytes of a file's name.
_LONGEST_OPENING = 44


@takes(*GAME, *STRATEGY, "opener", saved_defaults=True)
def prepare(options: Options, jobs: Jobs = None, as_json: Json = False) -> None:
    """Build and keep the best tree for your opener.

    `next`, `play` and `review` then look their moves up in it. With no lists or strategy given or
    saved, it also builds a tree on the `likely` list, which `play` uses.

    Example: guesstree prepare --opener crane
    """
    setup = advisor_with_notes(replace(options, boards=1)).setup
    options, opening = setup.options, setup.opening
    if not opening:
        raise BadInput("there is no opener to prepare. Give one, as --opener crane.")

    setups = [setup]
    if options.answers is None and options.guesses is None and not options.names_strategy:
        setups.append(set_up(replace(options, answers="likely", config=False)))
    kept = []
    for each in setups:
        kept.append(_keep(each.whole_game, options, opening, jobs))
        if not as_json:
            gap = "" if each is setup else "\n"
            print(gap + _describe(kept[-1], each), flush=True)
    if as_json:
        show_json({"trees": [verdict.as_json() for verdict in kept]})


def _keep(game: Game, options: Options, opening: Sequence[str], jobs: int | None) -> NamedVerdict:
    """Build and save a tree: by default the optimal one, or if games must be lost, the safest."""
    strategy = options.strategy_or("search" if game.core_weight else "optimal")
    named = [strategy.name] if options.names_strategy else []
    if options.loss_cost:
        named.append(str(options.loss_cost))
    listed = ["likely"] if game.reserve else []
    name = "-".join([_in_a_file_name(opening), *listed, *named, game.mode, game.digest[:6]])
    path = saved_trees_folder() / f"{name}.json"
    with working(path, jobs) as work:
        try:
            tree = build_tree(game, strategy, opening, work)
        except NoResult:
            if options.names_strategy:
                raise
            note(
                f"no tree from {game.alphabet.capitals(','.join(opening))} always finishes within "
                f"{counted(game.max_guesses, 'guess')}, so this one loses as few games as it can."
            )
            tree = build_tree(game, SEARCH, opening, work)
    verdict = save_tree(tree, path)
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
        f"{opening} on {listed} ({counted(kept.answers, 'word')}, {game.mode} mode) takes "
        f"{kept.mean:.2f} guesses on average, and {wins} within {game.max_guesses}."
    ]
    own = OneBoardAdvisor(set_up(Options(loaded=game))).look_up(Position.of(game))
    if own and own.guess and own.expected and (own.guess,) != kept.opening:
        sentences.append(
            f"The solver's {game.alphabet.capitals(own.guess)} takes {own.expected:.2f}."
        )
    sentences.append(standing(kept, kept.proof))
    if setup.game is not game:
        sentences.append(
            "It is for the whole list: with excluded or past answers, moves are searched afresh."
        )
    return f"{wrapped(' '.join(sentences))}\nKept as {kept.name}."
