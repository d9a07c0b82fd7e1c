"""Write, read and check the lines of a history. docs/formats.md describes each field.

The checks are plain Python, and not pydantic's, because the static site runs them too.
"""

import datetime
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

from guesstree.engine.score import USUAL_PRICE
from guesstree.formats import MALFORMED, Format, require
from guesstree.rules.feedback import COLOURS, FEEDBACKS
from guesstree.rules.words import MOST_GUESSES

FORMAT, FORGOTTEN = Format("history", version=2, latest=("feedback",)), Format("forgotten")
#: The pattern of a logged move that was no word, and used a turn.
NO_COLOURS = "none"

_LARGEST_NUMBER = 2**63
#: A text that neither a terminal nor a faulty decoding has had a hand in.
_TEXT = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]{1,1000}")

Kind = TypeVar("Kind")


class TurnFigures(NamedTuple):
    pattern: str
    best: str | None
    cost: float | None


class GameLine(NamedTuple):
    """A finished game with the figures of its review."""

    id: str
    date: str
    #: Whether nobody gave the date, so that it is only the day on which the game was kept.
    date_assumed: bool
    kept_at: int
    practice: bool
    puzzle: str
    guesses: list[str]
    answer: str | None
    solved: bool
    par: float | None
    cost: float
    luck_guesses: float
    turns: list[TurnFigures]
    solver_guesses: int | None
    max_guesses: int
    options: dict[str, Any]
    digest: str | None
    lists: str | None
    #: The name of the game's rule, or None for Wordle's colours.
    feedback: str | None = None

    @property
    def key(self) -> str:
        """The name that no other line of a history has."""
        return self.id

    @property
    def clues(self) -> list[str]:
        pairs = zip(self.guesses, self.turns, strict=True)
        return [f"{guess}:{turn.pattern}" for guess, turn in pairs]

    @property
    def valid_clues(self) -> list[str]:
        return [clue for clue in self.clues if not clue.endswith(f":{NO_COLOURS}")]

    @property
    def counts_as(self) -> int:
        """The guesses that the game took, or if it was lost its loss cost."""
        if self.solved:
            return len(self.guesses)
        return self.options.get("loss_cost") or min(self.max_guesses, MOST_GUESSES) + USUAL_PRICE


class ListsLine(NamedTuple):
    """A player's own lists, which are stored once for all the games that were played on them."""

    lists: str
    game: dict[str, Any]
    accepted: list[str] | None
    tree: dict[str, Any] | None

    @property
    def key(self) -> str:
        return f"lists {self.lists}"


class ForgottenLine(NamedTuple):
    """What stays of a forgotten game, so that no log brings it back."""

    id: str
    #: A digest of its date, its answer and its clues.
    mark: str

    @property
    def key(self) -> str:
        return f"forgotten {self.id}"


class Line(NamedTuple):
    text: bytes
    #: What the line holds, or None if it cannot be read.
    content: GameLine | ListsLine | ForgottenLine | None
    is_from_later_release: bool = False

    def changed(self, **fields: object) -> "Line":
        """Return this sound line with other values in some of its fields."""
        return new_line(**json.loads(self.text) | fields)


def new_line(**fields: Any) -> Line:
    stamp = FORMAT.stamp_for(fields.get("game", fields))
    text = json.dumps(stamp | fields, ensure_ascii=False, separators=(",", ":"))
    return _parsed(text.encode(errors="backslashreplace"))


def line_of_review(review: Mapping[str, Any], **others: object) -> Line:
    """Return the line of a game, from the JSON of its review and the line's other fields."""
    turns, solver_game = review["turns"], review["solver_game"]
    copied = "puzzle", "answer", "solved", "par", "cost", "luck_guesses", "max_guesses"
    fields = {name: review[name] for name in copied} | others
    fields["guesses"] = [turn["guess"] for turn in turns]
    fields["turns"] = [{name: turn[name] for name in TurnFigures._fields} for turn in turns]
    fields["solver_guesses"] = len(solver_game) if solver_game else None
    own = {name: fields.get(name) for name in GameLine._fields if name != "feedback"}
    return new_line(**own, **FEEDBACKS[review.get("feedback", COLOURS.name)].stamp)


def lines_in(content: bytes) -> dict[int, Line]:
    """Return the lines that are not blank, by their numbers."""
    texts = map(bytes.strip, content.removeprefix("\ufeff".encode()).split(b"\n"))
    return {number: _parsed(text) for number, text in enumerate(texts, 1) if text}


def _refuse(_: str) -> NoReturn:
    raise ValueError


_DECODER = json.JSONDecoder(parse_constant=_refuse)


def _parsed(text: bytes) -> Line:
    try:
        fields = _DECODER.decode(text.decode().removeprefix("\ufeff"))
        kind = FORGOTTEN if fields["format"] == FORGOTTEN.stamp["format"] else FORMAT
        require(fields["format"] == kind.stamp["format"] and fields["version"] > 0)
        if fields["version"] > kind.version:
            return Line(text, None, is_from_later_release=True)
        if kind is FORGOTTEN:
            return Line(text, ForgottenLine(_text(fields["id"]), _text(fields["mark"])))
        return Line(text, _lists_in(fields) if "game" in fields else _game_in(fields))
    except MALFORMED:
        return Line(text, None)


def _lists_in(fields: dict[str, Any]) -> ListsLine:
    accepted, tree = fields["accepted"], fields.get("tree")
    require(accepted is None or all(type(word) is str for word in _of_type(list, accepted)))
    require(tree is None or type(tree) is dict)
    return ListsLine(_text(fields["lists"]), _of_type(dict, fields["game"]), accepted, tree)


def _game_in(fields: dict[str, Any]) -> GameLine:
    guesses, turns = _of_type(list, fields["guesses"]), _of_type(list, fields["turns"])
    options, solver = _of_type(dict, fields["options"]), fields["solver_guesses"]
    require(0 < len(guesses) == len(turns) <= MOST_GUESSES)
    require(all(type(value) in (str, bool, int, float) for value in options.values()))
    loss_cost = _whole(_of_type(int, options.get("loss_cost", 0)), 0)
    # No turn can cost or save more than the longest game or a loss counts as.
    largest = len(turns) * max(MOST_GUESSES + USUAL_PRICE, loss_cost)

    def figure(value: Any) -> float:
        require(type(value) in (float, int) and abs(value) <= largest)
        return float(value)

    def turn(own: dict[str, Any]) -> TurnFigures:
        cost = None if own["cost"] is None else figure(own["cost"])
        return TurnFigures(_text(own["pattern"]), _text_or_none(own["best"]), cost)

    return GameLine(
        id=_text(fields["id"]),
        date=datetime.datetime.fromisoformat(fields["date"]).date().isoformat(),
        date_assumed=_of_type(bool, fields.get("date_assumed", False)),
        kept_at=_whole(fields["kept_at"], 0),
        practice=_of_type(bool, fields["practice"]),
        puzzle=_text(fields["puzzle"]),
        guesses=list(map(_text, guesses)),
        answer=_text_or_none(fields["answer"]),
        solved=_of_type(bool, fields["solved"]),
        par=None if fields["par"] is None else figure(fields["par"]),
        cost=figure(fields["cost"]),
        luck_guesses=figure(fields["luck_guesses"]),
        turns=list(map(turn, turns)),
        solver_guesses=None if solver is None else _whole(solver, 1, MOST_GUESSES),
        max_guesses=_whole(fields["max_guesses"], 1),
        options=options,
        digest=_text_or_none(fields.get("digest")),
        lists=_text_or_none(fields.get("lists")),
        feedback=_text_or_none(fields.get("feedback")),
    )


def _of_type(kind: type[Kind], value: object) -> Kind:
    if type(value) is not kind:
        raise TypeError
    return value


def _text(value: str) -> str:
    if not _TEXT.fullmatch(value):
        raise ValueError
    return value


def _text_or_none(value: str | None) -> str | None:
    return None if value is None else _text(value)


def _whole(value: float, least: int, most: int = _LARGEST_NUMBER) -> int:
    require(type(value) in (int, float) and least <= value <= most and value == int(value))
    return int(value)
