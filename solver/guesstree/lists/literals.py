"""The data in JSON or in source code: its brackets of strings and numbers, and nothing else."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from guesstree.errors import BadInput

_TOKEN = re.compile(
    r"""(?:\#|//)[^\n]*|/\*.*?(?:\*/|\Z)
    |(?P<text>\"\"\".*?(?:\"\"\"|\Z)|`[^`]*+`?|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)
    |(?P<open>[\[{(])|(?P<close>[]})])|(?P<colon>:|=>)|(?P<bare>[\w.+-]++)""",
    re.VERBOSE | re.DOTALL,
)
_SCALAR = re.compile(r"[-+.]*\d.*|true|false|null|none|nil|nan|-?infinity", re.IGNORECASE)
_DEEPEST = 100


class Literal(list[tuple[str | None, "str | Literal"]]):
    """Items, each with its key if it has one."""

    name = ""
    #: Whether it holds a variable or a call, so that only its inner literals are data.
    is_code = False

    @property
    def is_keyed(self) -> bool:
        return all(key is not None for key, _ in self)

    @property
    def inner(self) -> list["Literal"]:
        return [item for _, item in self if isinstance(item, Literal) and item]


def literals_in(text: str, source: str) -> list[Literal]:
    """The outermost ones. One string of many words, as for `.split()`, is a list too."""
    stack, key, last = [Literal()], None, ""
    keys: list[str | None] = []
    tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup]
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        kind, item = token.lastgroup, _unquoted(token[0]) if token["text"] else token[0]
        if kind in ("text", "bare") and following and following["colon"] and len(stack) > 1:
            key = item
        elif kind == "open" and len(stack) < _DEEPEST:
            keys.append(key)
            stack.append(Literal())
            stack[-1].name, key = key or last, None
        elif kind == "close" and len(stack) > 1:
            closed, key = stack.pop(), None
            closed.is_code |= item == ")" and len(closed) == 1  # a call, such as print("hello")
            stack[-1].append((keys.pop(), closed))
        elif kind == "bare" and not _SCALAR.fullmatch(item):
            stack[-1].is_code, key, last = True, None, item
        elif kind in ("text", "bare"):
            item = f"<{item.lower()}>" if kind == "bare" and item.isalpha() else item
            words = item.replace(",", " ").split() if len(stack) == 1 else []
            many = len(words) > 2 and (len(set(map(len, words))) == 1 or len(words) > 50)
            stack[-1].append((key, Literal((None, word) for word in words) if many else item))
            key = None
    found = list(_data_in(stack[0].inner))
    if len(stack) > 1 and sum(map(len, stack[1:])) > sum(map(len, found)):
        last_line = text.rstrip().count("\n") + 1
        raise BadInput(f"{source}, line {last_line}: the list is cut off. Copy the whole of it.")
    return found


def _data_in(literals: list[Literal]) -> Iterator[Literal]:
    for literal in literals:
        yield from _data_in(literal.inner) if literal.is_code else [literal]


def _unquoted(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return json.loads('"' + text[1:-1].replace("\\'", "'") + '"').strip()
    return text.strip(text[0]).strip() if text[0] != "'" else text[1:].removesuffix("'").strip()
