"""Put a reviewed game into the history, and set a kept one up again as it was played."""

import datetime
import secrets
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, Note, counted
from guesstree.files import updating, write_bytes
from guesstree.formats import MALFORMED, require
from guesstree.history.exports import tree_of
from guesstree.history.file import Kept, history_file, load_history
from guesstree.history.lines import GameLine, Line, ListsLine, line_of_review, new_line
from guesstree.lists.builtin import is_builtin
from guesstree.play.options import DECLARED, Group, Options, names_in
from guesstree.play.puzzles import puzzle_named
from guesstree.play.setup import Setup, set_up
from guesstree.reviewing.grades import Review
from guesstree.rules.feedback import COLOURS
from guesstree.rules.game import Game, digest
from guesstree.rules.words import split_words
from guesstree.trees.store import packed_game, unpacked_game

#: The options whose words are kept with each game, since their files change from day to day.
_DAILY = ("used", "exclude")
#: The options that stored lists stand in for.
_IN_LISTS = ("answers", "guesses", "accepted", "symbols", "tree", "mode", *names_in(Group.LETTERS))


def keep(
    review: Review, setup: Setup, practice: bool, date: str | None, may_mend: bool, note: Note
) -> Kept:
    """Put a finished game into the history. Without a `date`, it is assumed to be of today."""
    lists, shared = played_with(setup)
    line = line_of_review(
        review.as_json(),
        id=secrets.token_hex(5),
        date=date or datetime.date.today().isoformat(),
        date_assumed=date is None,
        kept_at=time.time_ns() // 1_000_000,
        practice=practice,
        **shared,
    )
    with updating(history_file()):
        history = load_history(note)
        kept = history.keep(line, lists, may_mend)
        write_bytes(history_file(), bytes(history))
    return kept


def played_with(setup: Setup) -> tuple[Line | None, dict[str, Any]]:
    """Return the line of a setup's own lists, if it has any, and the fields of a game on it."""
    lists = _own_lists(setup)
    name = lists.content.lists if lists and isinstance(lists.content, ListsLine) else None
    fields = {"options": _options_of(setup), "digest": _on_one_board(setup).digest, "lists": name}
    return lists, fields


def reopen(game_id: str, saved_trees: bool, note: Note) -> tuple[GameLine, Setup]:
    """Return a kept game, and the setup with the lists, options and past answers that it had."""
    history = load_history(note)
    game = history.game(game_id)
    try:
        setup = _setup_of(game, history.lists_of(game))
    except MALFORMED:
        raise BadInput(
            f"the options or lists of game {game.id} are damaged. Review it by its guesses."
        ) from None
    if game.digest not in (None, _on_one_board(setup).digest):
        note("the word lists have changed since this game, so its figures may have too.")
    if invalid := len(game.turns) - len(game.valid_clues):
        note(
            f"this review leaves out {counted(invalid, 'invalid move')}, which the history counts."
        )
    return game, replace(setup, options=replace(setup.options, config=saved_trees))


def _setup_of(game: GameLine, lists: ListsLine | None) -> Setup:
    given: dict[str, Any] = dict(game.options)
    for name, value in given.items():
        kind = DECLARED[name].kind
        require(isinstance(value, (int, float) if kind is float else kind))
    given |= {name: split_words([given[name]]) for name in _DAILY if name in given}
    if lists is None:
        return set_up(Options(**given), game.valid_clues, for_player=True)
    given = {name: value for name, value in given.items() if name not in _IN_LISTS}
    given["loaded"] = tree_of(game, lists) or unpacked_game(lists.game)
    given |= {"accepted": lists.accepted, "max_guesses": game.max_guesses}
    return set_up(Options(**given), for_player=True)


def _options_of(setup: Setup) -> dict[str, Any]:
    """Return the options in force, with words in place of the files that change."""
    options, puzzle = setup.options, puzzle_named(setup.options.puzzle)
    if options.puzzle and puzzle.feedback is COLOURS:  # its options say all, to any release
        feedback = setup.game.feedback.stamp.get("feedback")
        options = replace(options, puzzle=None, feedback=feedback)
    given = options.given()
    given["length"] = setup.game.length
    for name, value in given.items():
        if name not in _DAILY and _is_file(name, value):
            given[name] = str(Path(value).absolute())
    words = {"used": setup.used, "exclude": setup.excluded}
    given |= {name: ",".join(sorted(words[name])) for name in _DAILY}
    return {name: value for name, value in given.items() if value != ""}


def _is_file(name: str, value: Any) -> bool:
    return DECLARED[name].is_source and not is_builtin(value) and Path(value).is_file()


def _own_lists(setup: Setup) -> Line | None:
    """Return the line of the game's lists, unless all of them are built in."""
    options = setup.options
    sources = filter(None, [options.answers, options.guesses, options.accepted])
    if options.tree is None and all(map(is_builtin, sources)):
        return None
    game = _on_one_board(setup)
    accepted = list(setup.accepted_list.words) if setup.accepted_list else None
    key = digest([game.digest, game.alphabet], accepted or ())[:16]
    return new_line(lists=key, game=packed_game(game), accepted=accepted)


def _on_one_board(setup: Setup) -> Game:
    """Return the whole game as a tree would have it, without the guesses that more boards bring."""
    game = setup.whole_game
    return replace(game, boards=1, max_guesses=max(1, game.max_guesses - game.boards + 1))
