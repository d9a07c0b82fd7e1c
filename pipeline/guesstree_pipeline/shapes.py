"""Draw the letter shapes that the reader of screenshots compares tiles with."""

import base64
import json
import string
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from guesstree.errors import BadInput
from guesstree.files import write_text
from guesstree.reading.pictures.shapes import BASELINE, CAP_TOP, FORMAT, FULL_INK, SIDE

_CAPITALS = string.ascii_uppercase
_NUMBERS = string.digits + "+-*/="
_SMALL = string.ascii_lowercase
_ACCENTED = "ÀÁÂÃÄÅĂĄÆÇĆČĎĐÈÉÊËĘĚĞÌÍÎÏİŁÑŃŇÒÓÔÕÖŐØŒŘŚŞŠßŢŤÙÚÛÜŮŰÝŹŻŽÞ"
_SMALL_ACCENTED = "àáâãäåæçèéêëíîïıñóôõöøúü"
#: These look like no Latin letter, and are known only so that their scripts can be refused.
_CYRILLIC_AND_GREEK = "БГДЖЗИЛПФЦЧШЪЫЬЭЮЯΔΘΛΞΣΨΩ"
_EVERYTHING = _CAPITALS + _NUMBERS + _SMALL + _ACCENTED + _SMALL_ACCENTED + _CYRILLIC_AND_GREEK

#: Each font's file, with what is drawn from it. They differ in kind, in weight and in how they
#: draw G, I, J, M, Q and R. FONTS-NOTICE.txt, beside the shapes, has their licences.
FONTS = {
    "Cantarell-Bold.otf": _CAPITALS,
    "ClearSans-Bold.ttf": _CAPITALS + _NUMBERS + _SMALL,
    "ClearSans-Regular.ttf": _CAPITALS,
    "ComicNeue-Bold.otf": _CAPITALS + _NUMBERS + _SMALL,
    "DejaVuSans-Bold.ttf": _CAPITALS + _NUMBERS + _SMALL,
    "DejaVuSansMono.ttf": _CAPITALS + _NUMBERS + _SMALL,
    "Inter-Black.otf": _CAPITALS + _NUMBERS,
    "Inter-Regular.otf": _CAPITALS + _NUMBERS,
    "LeagueSpartan-Bold.otf": _CAPITALS + _NUMBERS + _SMALL,
    "LeagueSpartan-Regular.otf": _CAPITALS,
    "LiberationMono-Bold.ttf": _CAPITALS + _NUMBERS,
    "LiberationSans-Bold.ttf": _EVERYTHING,
    "LiberationSans-Regular.ttf": _CAPITALS + _NUMBERS,
    "LiberationSerif-Bold.ttf": _CAPITALS + _CYRILLIC_AND_GREEK,
    "LiberationSerif-Regular.ttf": _CAPITALS + _NUMBERS + _SMALL,
    "OpenSans-Bold.ttf": _CAPITALS + _NUMBERS,
    "OpenSans-Regular.ttf": _CAPITALS,
    "Quicksand-Bold.ttf": _CAPITALS + _SMALL,
    "Roboto-Bold.ttf": _CAPITALS + _NUMBERS,
    "Roboto-Regular.ttf": _EVERYTHING,
    "RobotoSlab-Bold.otf": _CAPITALS + _CYRILLIC_AND_GREEK,
}
#: Each shape is drawn so many times too large, so that no hinting bends it.
_ENLARGED = 8


def write_shapes(fonts: Path, out: Path) -> int:
    """Write the shapes from the fonts under a folder, and return how many there are."""
    drawn: dict[str, list[bytes]] = {character: [] for character in _EVERYTHING}
    for name, characters in FONTS.items():
        font = _font(fonts, name)
        for character in characters:
            drawn[character].append(_drawing(font, character))
    ink = b"".join(drawing for drawings in drawn.values() for drawing in drawings)
    fields = FORMAT.stamp | {
        "drawings": {character: len(drawings) for character, drawings in drawn.items()},
        "ink": base64.b64encode(zlib.compress(ink, 9)).decode(),
    }
    write_text(out, json.dumps(fields, ensure_ascii=False) + "\n")
    return len(ink) // SIDE**2


def _font(folder: Path, name: str) -> ImageFont.FreeTypeFont:
    """Return the font at the size where its capitals fill their lines."""
    if not (paths := sorted(folder.rglob(name))):
        raise BadInput(f"there is no {name} under {folder}. Install it, or name another folder.")
    font = ImageFont.truetype(paths[0], 1000)
    height = -font.getbbox("H", anchor="ls")[1]
    return font.font_variant(size=1000 * (BASELINE - CAP_TOP) * _ENLARGED / height)


def _drawing(font: ImageFont.FreeTypeFont, character: str) -> bytes:
    image = Image.new("L", (SIDE * _ENLARGED,) * 2)
    middle = SIDE * _ENLARGED / 2, BASELINE * _ENLARGED
    ImageDraw.Draw(image).text(middle, character, 255, font, anchor="ms")
    ink = np.asarray(image.reduce(_ENLARGED)) * (FULL_INK / 255)
    return ink.round().astype(np.uint8).tobytes()
