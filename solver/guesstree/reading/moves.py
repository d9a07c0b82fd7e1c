"""Read the moves of a logged game, and tell those that a puzzle would take from the others."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple

from guesstree.errors import BadInput, unknown
from guesstree.play.advisor import Advisor
from guesstree.reading.headings import named
from guesstree.reading.played import Played
from guesstree.rules.boards import Shown
from guesstree.rules.clues import check_guesses, clue_parts, example_clue
from guesstree.rules.game import Game

NO_GUESS = "the game has no guess."

_BETWEEN_WORDS = re.compile(r"(?:[\s,;|→]|-*>)+")
_AROUND_A_WORD = " \t\n[]()'\"`"
#: A word in bold type, or at the end of a sentence.
_DRESSED = re.compile(r"\**([^\W\d_]+)\**\.?")
#: What tables have in a cell that has nothing.
_NOTHING = {"", "-", "NA", "N/A", "#N/A", "NaN"}
#: The names that programs give to the colour of a tile.
_TILES = {
    **dict.fromkeys(("correct", "green"), "g"),
    **dict.fromkeys(("present", "misplaced", "yellow"), "y"),
    **dict.fromkeys(("absent", "grey", "gray", "black"), "b"),
}


class Invalid(StrEnum):
    """What a puzzle did with a move that is no word of the right length."""

    SPEND = "spend"
    #: It refused the move, and any word that is in no list too.
    SKIP = "skip"


def invalid_named(name: str | None) -> Invalid:
    if name not in (None, *Invalid):
        raise unknown("rule for invalid moves", name, Invalid, option="invalid")
    return Invalid(name or Invalid.SPEND)


class _Number(str):
    """The text of a value that a log has as a number, and that may have lost its leading zeros."""


class Move(NamedTuple):
    """A move as a log has it. It may be any text."""

    text: str
    #: The colours that the log has beside it, if they are text.
    colours: str = ""


class Moves(NamedTuple):
    """A game's moves, as the puzzle took them."""

    #: The clues of the valid moves.
    clues: tuple[Shown, ...]
    #: For each turn its clue, or the text of an invalid move.
    turns: list[Shown | str]


def words_in(text: str) -> list[str]:
    """Return the words or clues of a game that is written as one text."""
    parts = _BETWEEN_WORDS.split(re.sub(r" *: *", ":", text) if ":" in text else text)
    return [word for part in parts if (word := part.strip(_AROUND_A_WORD))]


def moves_in(guesses: object, colours: object = None) -> list[Move]:
    """Return the moves in a game's field, without the empty ones at its end."""
    moves = list(map(_move, _items(guesses)))
    while moves and moves[-1].text in _NOTHING:
        moves.pop()
    if not colours or any(move.colours for move in moves):
        return moves
    patterns = list(map(_pattern, _items(colours)))
    if len(patterns) < len(moves) or any(patterns[len(moves) :]):
        return moves  # they are something else, such as the game's result
    return [Move(move.text, pattern) for move, pattern in zip(moves, patterns, strict=False)]


def are_guesses(value: object) -> bool:
    """Whether a value may be a game's guesses. It may only be their number, or their colours."""
    moves = moves_in(value)
    is_blank = isinstance(value, list) and not any(isinstance(own, dict | list) for own in value)
    texts = (move.text for move in moves if move.text.lower() not in _TILES)
    return any(text[2:] or text[1:].isalpha() for text in texts) or (is_blank and not moves)


def _items(value: object) -> Sequence[Any]:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, dict):
        return [value] if named("word", value) else list(value.values())
    return words_in(text_of(value))


def _move(turn: object) -> Move:
    if isinstance(turn, dict):
        word, colours = ([turn[key] for key in named(part, turn)] for part in ("word", "colours"))
        texts = (text for value in word if not (text := _word(value)).isdecimal() or text[2:])
        return Move(next(texts, ""), next(filter(None, map(_pattern, colours)), ""))
    if isinstance(turn, list | tuple) and len(turn) == 2 and len(_word(turn[0])) > 1:
        return Move(_word(turn[0]), _pattern(turn[1]))
    return Move(_word(turn))


def _word(value: object) -> str:
    """Return a word, which may be in brackets or be a list of its letters."""
    if isinstance(value, list | tuple):
        return "".join(map(text_of, value))
    word = text_of(value).strip(_AROUND_A_WORD)
    if not isinstance(value, str):
        return _Number(word)
    return found[1] if not word.isalpha() and (found := _DRESSED.fullmatch(word)) else word


def _pattern(value: object) -> str:
    """Return colours as one text. They may be a list, with a sign or a name for each tile."""
    tiles = map(text_of, value) if isinstance(value, list | tuple) else words_in(text_of(value))
    pattern = "".join(_TILES.get(tile.lower(), tile) for tile in tiles)
    return "" if pattern in _NOTHING else pattern


def text_of(value: object) -> str:
    """Return a text or a whole number as text, and anything else as an empty one."""
    if isinstance(value, str):
        return value.strip()
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return f"{value:.0f}" if is_whole and abs(value) < 1e15 else ""  # type: ignore[arg-type]


def as_taken(moves: Sequence[Move], answer: str | None, advisor: Advisor, rule: Invalid) -> Moves:
    """Return a game's clues and turns, or raise BadInput if it cannot be read."""
    if not moves:
        raise BadInput(NO_GUESS)
    moves = _with_colours_paired(moves, advisor)
    check_guesses(len(moves))
    answers = advisor.game.hidden_words(answer) if answer and advisor.has_luck else []
    taken = [_if_valid(move, advisor) or move.text for move in moves]
    valid = [move for move in taken if isinstance(move, Move)]
    if rule == Invalid.SKIP:
        valid = [move for move in valid if _is_accepted(move, answers, advisor)]
        taken = [*valid]
        if not taken:
            raise BadInput("the game has no guess that the puzzle took.")
    feedback = advisor.game.feedback
    has_colours = bool(valid) and all(move.colours for move in valid)
    if advisor.has_luck and not (answer or has_colours):
        raise BadInput(f"the game has no answer, and its guesses have no {feedback.noun}.")
    if has_colours:
        clues = Played([f"{move.text}:{move.colours}" for move in valid]).clues(advisor)
    else:
        clues = Played([move.text for move in valid], answer).clues(advisor)
    if len(clues) != len(valid):
        example = example_clue(advisor.game.alphabet, feedback)
        raise BadInput(f"some of its guesses are {feedback.noun}. Write each clue as {example}.")
    later = iter(clues)
    turns = [next(later) if isinstance(move, Move) else move for move in taken]
    if clues and clues[-1].wins:  # whatever fills the row after a win is no move
        del turns[turns.index(clues[-1]) + 1 :]
    return Moves(clues, turns)


def whole_answer(answer: str | None, game: Game) -> str | None:
    """Return a logged answer with the zeros that a code has lost, if it was stored as a number."""
    return answer and ",".join(_with_zeros(word, game) for word in answer.split(","))


def _with_zeros(text: str, game: Game) -> str:
    is_code = game.noun == "code" and "0" in game.letters and text.isdecimal()
    return text.zfill(game.length) if is_code else text


def _is_accepted(move: Move, answers: list[str], advisor: Advisor) -> bool:
    """Whether the puzzle took a word. It took its own answer, whatever our lists say."""
    return move.text in answers or advisor.setup.lists(move.text) or _wins(move, advisor)


def _wins(move: Move, advisor: Advisor) -> bool:
    with suppress(BadInput):
        return any(advisor.game.clue(move.text, own).wins for own in move.colours.split("/") if own)
    return False


def _if_valid(move: Move, advisor: Advisor) -> Move | None:
    """Return a move in the game's spelling, with its colours if it has any, or None if invalid."""
    text, colours = move.text, move.colours if _are_colours(move.colours, advisor) else ""
    if isinstance(text, _Number):
        text = _with_zeros(text, advisor.game)
    if not text.isalpha():
        parts = clue_parts([text], advisor.game.alphabet)
        if len(parts) == 1:
            text, _, own = parts[0].partition(":")
            colours = own or colours
        elif len(parts) == 2 and _are_colours(parts[1], advisor):
            text, colours = parts
    with suppress(BadInput):
        return Move(advisor.game.word(text), colours)
    return None


def _are_colours(text: str, advisor: Advisor) -> bool:
    """Whether a text is a pattern for this game, or one for each of its boards."""
    game, patterns = advisor.game, [own for own in text.split("/") if own not in ("", "-")]
    with suppress(BadInput):
        return bool([game.feedback.parse(own, game.length) for own in patterns])
    return False


def _with_colours_paired(moves: Sequence[Move], advisor: Advisor) -> Sequence[Move]:
    """Return the moves of a game that is written as `slate bygbb crane ggggg`."""
    words, others = moves[::2], [move.text for move in moves[1::2]]
    if len(words) == len(others) and all(
        _are_colours(text, advisor) and not advisor.setup.lists(text.lower()) for text in others
    ):
        return [Move(word.text, colours) for word, colours in zip(words, others, strict=True)]
    return moves
