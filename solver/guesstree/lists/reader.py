"""Read word lists as people save them. docs/lists.md states the rules."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path

from guesstree.errors import BadInput, Note, listed, quoted
from guesstree.files import MEGABYTE, read_bytes
from guesstree.lists.clean import load_clean
from guesstree.lists.entries import check_count, list_of_entries
from guesstree.lists.formats import tables_in_file
from guesstree.lists.layout import Found, Layout, Standing
from guesstree.lists.names import ListSource, matching, spelled, split_source, whole_of
from guesstree.lists.tables import Use
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.words import LENGTHS, WordList

MOST_BYTES = 32 * MEGABYTE
_NAMES_SHOWN = 8


def read_list(
    given: str | os.PathLike[str],
    length: int | None = None,
    alphabet: Alphabet = PLAIN,
    use: Use = Use.ANSWERS,
) -> WordList:
    """Return the list in `FILE` or `FILE#NAME`, with a note for all that was left out or assumed.

    `length` picks the words of that length. Without it, all the words must be of one length.
    `alphabet` has what the options and the game's other lists show.
    """
    source = split_source(given)
    content = read_bytes(source.path, "word list", MOST_BYTES)
    return parse_list(content, source, length, alphabet, use)


def parse_list(
    content: bytes,
    source: ListSource,
    length: int | None = None,
    alphabet: Alphabet = PLAIN,
    use: Use = Use.ANSWERS,
) -> WordList:
    """Return the list that `read_list` would find in a file with this content."""
    if length is not None and length not in LENGTHS:
        raise BadInput(f"words cannot have {length} letters. Choose a length from 2 to 10.")
    clean = load_clean(content, length) if source.pick is None else None
    if clean and _suits(clean, alphabet):
        check_count(clean.words, str(source.path))
        return clean if use == Use.ANSWERS else WordList(clean.words)

    notes: list[str] = []
    tables = tables_in_file(content, source.path, notes.append)
    lists = [found for table in tables for found in Layout(table, length, alphabet).lists()]
    chosen = _choose(lists, source, length, use, notes.append)
    table = chosen[0].layout.table
    if use == Use.PAST and table.is_aside and table.unit == "entry" and table.name:
        # Such a list may have no word of the game, so nothing later would tell of the slip.
        raise BadInput(f"{table.label} has settings, and no list. Put one word on each line.")
    entries = [entry for found in chosen for entry in found.entries(use, notes.append)]
    name = str(source.path) if source.pick is None else f"{source.path}#{source.pick}"
    if not entries and use != Use.PAST:
        raise BadInput(f"{name} has no words. Put one word on each line.")
    words = list_of_entries(entries, name, length, alphabet, notes.append) if entries else None
    return (words or WordList(()))._replace(notes=tuple(dict.fromkeys(notes)))


def _suits(clean: WordList, alphabet: Alphabet) -> bool:
    """Whether the alphabet reads these words just as they stand, whatever their letter case was."""
    text = "".join(clean.words)
    is_foreign = alphabet.dotless or (alphabet.numeric and not alphabet.is_word(text))
    return alphabet.is_literal(text) and not is_foreign


def _choose(
    lists: list[Found], source: ListSource, length: int | None, use: Use, note: Note
) -> list[Found]:
    """Return the lists that `FILE#NAME` names, or else the file's one list in all its parts."""
    path, pick = source
    if not lists:
        raise BadInput(f"{path} is code or data with no list of words. Save the words as text.")
    if pick is None:
        return _one_list(lists, path, length, use, note)
    names, numbers = [found.name for found in lists], [found.by_number for found in lists]
    chosen: dict[int, Found] = {}
    for name in [pick] if matching(pick, names) else map(str.strip, pick.split(",")):
        places = matching(name, names) or matching(name, numbers)
        if not (named := [lists[place] for place in places]):
            shown = _names([found for found in lists if found.name])
            way_out = f"Choose from {shown}" if shown else "It is one list, so leave out the #"
            raise BadInput(f"{path} has no list named {quoted(name)}. {way_out}.")
        chosen |= {id(found): found for found in _one_list(named, path, length, use, note)}
    return list(chosen.values())


def _one_list(
    lists: list[Found], path: Path, length: int | None, use: Use, note: Note
) -> list[Found]:
    """Return the parts of the surest list. Several are refused, unless they are to be guesses."""
    surest = min(found.standing for found in lists)
    rivals = _narrowed(lists, lambda found: found.standing == surest)
    rivals = _narrowed(rivals, lambda found: found.has_size(length))
    wholes = {whole_of(found.name) for found in rivals}
    possible = _narrowed(lists, lambda found: found.standing != Standing.UNLIKELY)
    chosen = [found for found in possible if whole_of(found.name) in wholes]
    if len(wholes) > 1 and use != Use.GUESSES:
        first = spelled(rivals[0].name)
        raise BadInput(
            f"{path} has several lists: {_names(rivals)}. Pick one, as in "
            f"{shlex.quote(f'{path}#{first}')}, or join some with commas."
        )
    if len(wholes) > 1:
        note(f"{path}: joined the lists {_names(chosen)}.")
    if others := [found for found in possible if whole_of(found.name) not in wholes]:
        note(f"{path}: read {_names(chosen)}, and passed over {_names(others)}.")
    return chosen


def _narrowed(lists: list[Found], wanted: Callable[[Found], bool]) -> list[Found]:
    """Return those that are wanted, or all if none is."""
    return list(filter(wanted, lists)) or lists


def _names(lists: list[Found]) -> str:
    """Name some lists in a message. If they are many, the longest are the ones to name."""
    longest = sorted(lists, key=lambda found: -len(found.layout.table.rows))[:_NAMES_SHOWN]
    names = [quoted(spelled(found.name)) for found in (longest if lists[_NAMES_SHOWN:] else lists)]
    if more := len(lists) - len(names):
        names.append(f"{more:,} more")
    return listed(names, "and") if names else ""
