"""`guesstree history --import` takes an export as it is, and reviews the games of a log."""

from collections.abc import Callable

from guesstree.cli.logs import note_faults, note_past_limit, opened_log
from guesstree.cli.output import note
from guesstree.cli.reading import name_of, read_content
from guesstree.errors import counted, printable
from guesstree.history.exports import is_export, read_export
from guesstree.history.file import MOST_BYTES, History
from guesstree.history.lines import GameLine, Line
from guesstree.lists.names import split_source
from guesstree.play.options import Options

#: A function that adds some games to a history, and returns what to tell the player.
Addition = Callable[[History], str]


def read_import(
    file: str, options: Options, fields: list[str] | None, invalid: str | None, jobs: int | None
) -> Addition:
    path, name = split_source(file).path, printable(name_of(file))
    content = None if path.is_dir() else read_content(str(path), "history or log", MOST_BYTES)
    if content is not None and is_export(content):
        exported = read_export(content, name, note)
        return lambda history: _added(_count(history.add(exported)), _count(exported), name)

    from guesstree.cli.working import working
    from guesstree.reading.moves import Invalid, invalid_named
    from guesstree.reviewing.past_games import past_games

    rule = invalid_named(invalid)
    log, setup = opened_log(file, fields, options, content)
    with working(None, jobs) as work:
        lines, faults, past_limit = past_games(log, setup, rule, work)
    note_faults(faults, log, name, "kept")
    if past_limit and rule == Invalid.SPEND:
        note_past_limit(past_limit)
    if log.about_dates:
        note(log.about_dates)
    elif not log.dates:
        note(f"{name} has no dates, so today is assumed. --field date=PATH names them.")

    def add_to(history: History) -> str:
        added, mended, forgotten = history.add_logged(lines)
        sentences = [_added(added, _count(lines) - mended - forgotten, name)]
        if mended:
            sentences.append(f"Replaced {counted(mended, 'game')} that had other turns before.")
        if forgotten:
            sentences.append(f"Left out {counted(forgotten, 'game')} that you had forgotten.")
        return " ".join(sentences)

    return add_to


def _count(lines: list[Line]) -> int:
    return sum(isinstance(line.content, GameLine) for line in lines)


def _added(added: int, given: int, name: str) -> str:
    others = f" The history already had {given - added:,}." if given > added else ""
    return f"Added {counted(added, 'game')} from {name}.{others}"
