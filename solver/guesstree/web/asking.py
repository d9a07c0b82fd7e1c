"""How a route is declared and asked. The service and the site both ask through `Route.reply`."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from guesstree.errors import GuesstreeError, NoResult
from guesstree.play.options import Options
from guesstree.reply import Reply
from guesstree.rules.boards import Shown
from guesstree.web.catalogue import Catalogue
from guesstree.web.fields import GAME_FIELDS, Field, options_of, read_fields
from guesstree.web.quotas import MOST_BODY_BYTES, check_count
from guesstree.web.replies import Refusal
from guesstree.web.served import Served


class Effort(IntEnum):
    """How long some work may take. The service has a queue for each."""

    NONE = auto()
    LOOKUP = auto()
    #: Reading lists into a game, or going through its words.
    SETUP = auto()
    SEARCH = auto()


class NeedsMore(Exception):
    """A route has come to work that takes more effort than it was allowed. Ask it again."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort


class Asked(NamedTuple):
    """What a route gets besides its own fields."""

    catalogue: Catalogue
    #: The options in the fields that choose a game.
    options: Options
    allowed: Effort

    def needs(self, effort: Effort) -> None:
        if effort > self.allowed:
            raise NeedsMore(effort)

    def game(self, typed: Sequence[str] = (), options: Options | None = None) -> Served:
        served = self.catalogue.game(options or self.options, typed)
        if not served.is_ready:
            self.needs(Effort.SETUP)
        return served

    def game_and_clues(
        self, typed: Sequence[str], words: Iterable[str] = ()
    ) -> tuple[Served, tuple[Shown, ...]]:
        served = self.game([*typed, *words])
        clues = served.advisor.clues(typed)
        check_count(clues, "clues", served.advisor.game.boards)
        return served, clues


class Route(NamedTuple):
    function: Callable[..., Reply]
    #: The least effort that it takes.
    effort: Effort
    own_fields: dict[str, Field]
    takes_game: bool
    #: Whether the reply depends on the fields and the trees alone.
    is_cacheable: bool
    #: The longest body that the service takes for it.
    most_bytes: int

    @property
    def fields(self) -> dict[str, Field]:
        return (GAME_FIELDS if self.takes_game else {}) | self.own_fields

    def reply(
        self, catalogue: Catalogue, given: Mapping[str, object], allowed: Effort = Effort.SEARCH
    ) -> tuple[int, dict[str, Any]]:
        """Return the status and the JSON of the reply, or of the refusal."""
        try:
            values = read_fields(self.fields, given)
            own = {name: values.pop(name) for name in self.own_fields if name in values}
            asked = Asked(catalogue, options_of(values), allowed)
            return 200, self.function(asked, **own).as_json()
        except GuesstreeError as error:
            facts = error.kind, error.clue, error.option, error.board
            refusal = Refusal(error.worded(_as_field), *facts)
            return 422 if isinstance(error, NoResult) else 400, refusal.as_json()
        except MemoryError:
            return 429, Refusal("the solver is short of memory. Try again.", "busy").as_json()


def route(
    effort: Effort,
    takes_game: bool = True,
    is_cacheable: bool = True,
    most_bytes: int = MOST_BODY_BYTES,
) -> Callable[[Callable[..., Reply]], Route]:
    """Make a route of a function. Each parameter after the first is annotated with its Field."""

    def declare(function: Callable[..., Reply]) -> Route:
        _, *parameters = inspect.signature(function).parameters.values()
        own = {
            each.name: each.annotation.__metadata__[0]._replace(required=each.default is each.empty)
            for each in parameters
        }
        return Route(function, effort, own, takes_game, is_cacheable, most_bytes)

    return declare


def _as_field(option: str, value: str) -> str:
    return f"`{option}={value}`" if value else f"`{option}`"
