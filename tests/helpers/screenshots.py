"""Draw screenshots of made-up games, in fonts that the reader's shapes did not come from."""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image, ImageDraw, ImageFont

from plain_feedback import SCORERS

FONTS = (
    "Lato-Bold.ttf",
    "Lato-Regular.ttf",
    "Cabin-Bold.otf",
    "Karla-Bold.otf",
    "Manrope-ExtraBold.ttf",
    "Manrope-Medium.ttf",
    "Go-Bold.ttf",
    "Go-Mono.ttf",
)
FONT_FOLDER = Path("/usr/share/fonts")


class Theme(NamedTuple):
    ground: str
    #: The fills for b, y and g.
    fills: tuple[str, str, str]
    ink: str
    empty: str
    outline: str
    typed_ink: str


DARK = Theme("#121213", ("#3a3a3c", "#b59f3b", "#538d4e"), "#f8f8f8", "#121213", "#3a3a3c", "white")
LIGHT = Theme("white", ("#787c7e", "#c9b458", "#6aaa64"), "white", "white", "#d3d6da", "black")
THEMES = (
    DARK,
    LIGHT,
    DARK._replace(fills=("#3a3a3c", "#85c0f9", "#f5793a")),
    LIGHT._replace(fills=("#787c7e", "#85c0f9", "#f5793a")),
    Theme("#0f172a", ("#475569", "#eab308", "#22c55e"), "white", "#1e293b", "#1e293b", "white"),
    Theme("#f4efe6", ("#a9a9a9", "#ffe066", "#8fd694"), "#222222", "white", "#999999", "#222222"),
)


class Look(NamedTuple):
    theme: Theme = DARK
    font: str = FONTS[0]
    tile: int = 60
    #: These are shares of a tile's side.
    gap: float = 0.08
    corner: float = 0
    letter: float = 0.52
    rows: int = 6
    keyboard: bool = False
    capitals: bool = True


def clues_of(words, answer):
    return [f"{word}:{SCORERS['colours'](word, answer)}" for word in words]


@cache
def font_file(name):
    return next(FONT_FOLDER.rglob(name), None) or pytest.skip(f"the font {name} is not installed")


def draw(clues, look=Look(), typed="", length=5):  # noqa: B008
    """Return a picture of these clues, perhaps with a typed row. It is drawn large and shrunk."""
    length = len(clues[0].split(":")[0]) if clues else length
    theme, side = look.theme, 3 * look.tile
    pitch = round(side * (1 + look.gap))
    margin, top = (pitch, 2 * pitch) if look.keyboard else (side // 4, side // 4)
    width = 2 * margin + length * pitch
    height = 2 * top + (look.rows + 2 * look.keyboard) * pitch
    image = Image.new("RGB", (width, height), theme.ground)
    pen = ImageDraw.Draw(image)

    def box(left, upper, size, fill, outline, text, ink, scale=1):
        corners = left, upper, left + size[0], upper + size[1]
        pen.rounded_rectangle(corners, look.corner * size[0], fill, outline, max(3, side // 30))
        font = ImageFont.truetype(font_file(look.font), look.letter * side * scale)
        baseline = upper + size[1] / 2 - font.getbbox("H", anchor="ls")[1] / 2
        text = text.upper() if look.capitals else text
        pen.text((left + size[0] / 2, baseline), text, ink, font, anchor="ms")

    for row in range(look.rows):
        for column in range(length):
            place = margin + column * pitch, top + row * pitch, (side, side)
            if row < len(clues):
                word, colours = clues[row].split(":")
                box(
                    *place, theme.fills["byg".index(colours[column])], None, word[column], theme.ink
                )
            else:
                text = typed[column : column + 1] if row == len(clues) else ""
                box(*place, theme.empty, theme.outline, text, theme.typed_ink)
    if look.keyboard:
        box(width / 2 - pitch, pitch / 2, (2 * pitch, side), None, None, "wordle", theme.typed_ink)
        step = width / 10.5
        for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
            for column, key in enumerate(keys):
                left = (width - len(keys) * step) / 2 + column * step
                upper = top + (look.rows + 0.4) * pitch + row * 0.95 * side
                size, fill = (0.88 * step, 0.85 * side), theme.fills[ord(key) % 5 % 3]
                box(left, upper, size, fill, None, key, theme.ink, 0.6)
    return image.resize((width // 3, height // 3), Image.Resampling.LANCZOS)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def random_look(chance):
    return Look(
        chance.choice(THEMES),
        chance.choice(FONTS),
        tile=chance.choice((24, 30, 38, 48, 62, 90, 130)),
        gap=chance.uniform(0.05, 0.2),
        corner=chance.choice((0, 0, 0.08, 0.2)),
        letter=chance.uniform(0.45, 0.7),
        keyboard=chance.random() < 0.5,
        capitals=chance.random() < 0.9,
    )
