"""Find the data in source code: the brackets of strings and numbers among Pygments' tokens."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename, get_lexer_by_name

from guesstree.errors import BadInput
from guesstree.lists.nested import Members, Value, Variables

_NOT_LANGUAGES = ("Text only", "JSON", "JSON5", "Markdown")
_CONSTANTS = {"true": "true", "false": "false", "null": "", "none": "", "nil": "", "nan": "NaN"}
_SIGN = re.compile(r"=>|[=!<>]=+|::|:=|<-|\S")
_QUOTED = re.compile(r"""\w*("{3}|'{3}|["'`])(.*)\1""", re.DOTALL)
_DEEPEST = 100
#: Each kind of token, with what it counts as. The narrower kinds come first.
_FAMILIES = (
    *((kind, token.Text) for kind in (token.String.Doc, token.Comment, token.Text)),
    *((kind, token.Name) for kind in (token.Name, token.Keyword, token.Operator.Word)),
    (token.String, token.String),
    (token.Number, token.Number),
)


class _Token(NamedTuple):
    #: `scalar`, `name`, or the sign itself.
    kind: str
    text: str = ""


@dataclass
class _Bracket:
    """A bracket that is being read, or at the bottom of the stack, the whole file."""

    opener: str
    #: Whether the bracket follows a name, as that of a call or of an index does.
    follows_name: bool = False
    items: list[tuple[str, Value]] = field(default_factory=list)
    #: The key or variable that the next item belongs to, and the sign that came after it.
    label: str = ""
    sign: str = ""
    #: Whether the bracket holds a variable or a call, so that only those inside it can be data.
    is_code: bool = False


def literals_in(text: str, path: Path) -> Value:
    """Return the outermost brackets of data, each under the name that the code gives it."""
    found: list[tuple[str, Value]] = []
    stack, before = [_Bracket("", is_code=True)], _Token("")
    for this, after in pairwise([*_tokens(text, path), _Token("")]):
        if this.kind in ("[", "{", "("):
            if len(stack) > _DEEPEST:
                raise RecursionError
            stack.append(_Bracket(this.kind, before.kind in ("name", "]", ")")))
        elif this.kind in ("]", "}", ")") and len(stack) > 1:
            found += _close(stack.pop(), stack)
        else:
            _read(this, after, stack[-1])
        before = this if this.kind != "\n" else before
    if len(stack) > 1:
        last_line = text.rstrip().count("\n") + 1
        raise BadInput(f"{path}, line {last_line}: the list is cut off. Copy the whole of it.")
    return _named(found + stack[0].items)


def _read(this: _Token, after: _Token, bracket: _Bracket) -> None:
    """Take in a token that is no bracket."""
    is_label = not bracket.sign and after.kind in (":", "=>", "=", ":=", "<-")
    if this.kind in ("scalar", "name") and is_label:
        bracket.label = this.text
    elif this.kind == "scalar":
        bracket.items.append((bracket.label, this.text))
    elif this.kind == "name" and this.text.lower() in _CONSTANTS:
        bracket.items.append((bracket.label, _CONSTANTS[this.text.lower()]))
    elif this.kind == "name" and bracket.opener == "[":
        bracket.items.append(("", f"<{this.text}>"))  # so that a list with a variable is refused
    elif this.kind == "name":
        bracket.is_code = True
        bracket.label = bracket.label if bracket.sign else this.text
    elif this.kind in (":", "=>", "=", ":=", "<-"):
        bracket.sign = this.kind
    elif this.kind in (",", ";", "\n"):
        in_a_type = this.kind == "," and bracket.sign == ":" and not bracket.opener
        goes_on = this.kind == "\n" and after.kind in ("[", "{", "(", "scalar")
        if not in_a_type and not goes_on:
            bracket.label = bracket.sign = ""


def _close(closed: _Bracket, stack: list[_Bracket]) -> list[tuple[str, Value]]:
    """Make a bracket an item of the one around it. If it is code, return the data in it instead."""
    around, values = stack[-1], [value for _, value in closed.items]
    texts = [value for value in values if isinstance(value, str)]
    is_argument = len(texts) == len(values) <= 1 and (closed.follows_name or closed.opener == "(")
    named = [text.startswith("<") for text in texts if not text.isdecimal()]
    are_variables = bool(named) and all(named)
    if closed.is_code or is_argument or are_variables:
        around.is_code = True
        name = next((outer.label for outer in reversed(stack) if outer.sign), "")
        return [(label or name, value) for label, value in closed.items]
    if closed.items and all(label for label, _ in closed.items):
        around.items.append((around.label, Members(closed.items)))
    elif closed.opener == "(" and len(values) == 1:
        around.items.append((around.label, values[0]))
    else:
        around.items.append((around.label, values))
    return []


def _named(items: list[tuple[str, Value]]) -> Value:
    """Keep the brackets that hold anything, and number those whose names are missing or shared."""
    values = ((name, _split(value) if isinstance(value, str) else value) for name, value in items)
    kept = [(name, value) for name, value in values if value]
    if kept and all(not name and isinstance(value, Members) for name, value in kept):
        # This is JSON or JSON Lines, with comments or stray commas.
        objects: list[Value] = [value for _, value in kept]
        return objects if objects[1:] else objects[0]
    uses = Counter(name for name, _ in kept)
    return Variables(
        (name if name and uses[name] == 1 else f"{name}{number}", value)
        for number, (name, value) in enumerate(kept, 1)
    )


def _split(text: str) -> list[Value]:
    """Return the words of a string of many, as code keeps for `.split()`, and none of any other."""
    words = text.replace(",", " ").split()
    is_list = len(words) > 2 and (len(set(map(len, words))) == 1 or len(words) > 50)
    return list(words) if is_list else []


def _tokens(text: str, path: Path) -> Iterator[_Token]:
    """Yield what matters of the tokens, with each string and each number in one piece."""
    minus = ""
    for kind, run in groupby(_lexer(path).get_tokens(text), lambda each: _family(each[0])):
        pieces = [piece for _, piece in run]
        if kind is token.String:
            yield _Token("scalar", _unquoted("".join(pieces)))
        elif kind is token.Number:
            yield _Token("scalar", minus + "".join(pieces))
        elif kind is token.Name:
            yield _Token("name", "".join(pieces).strip("$ "))
        elif kind is token.Punctuation:
            yield from map(_Token, _SIGN.findall("".join(pieces)))
        elif "\n" in "".join(pieces):
            yield _Token("\n")
        minus = "-" if pieces[-1].endswith("-") and kind is token.Punctuation else ""


def _family(kind: Any) -> object:
    """Return whether a token is a string, a number, a name, a sign or mere text."""
    families = (family for kinds, family in _FAMILIES if token.is_token_subtype(kind, kinds))
    return next(families, token.Punctuation)


def _lexer(path: Path) -> Lexer:
    """Return the lexer for the file's ending, or else PHP's, which knows both `#` and `//`."""
    known = find_lexer_class_for_filename(path.name.lower())
    if known and known.name not in _NOT_LANGUAGES:
        return known(startinline=True)
    return get_lexer_by_name("php", startinline=True, funcnamehighlighting=False)


def _unquoted(string: str) -> str:
    quoted = _QUOTED.fullmatch(string)
    text = quoted[2] if quoted else string
    if "\\" in text:
        with suppress(ValueError):
            text = json.loads('"' + text.replace("\\'", "'") + '"', strict=False)
    return text.strip()
