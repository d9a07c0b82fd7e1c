"""Turn a picture's file into pixels. The browser has no Pillow, and decodes its own instead."""

import io
import warnings

import numpy as np

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE
from guesstree.reading.pictures.regions import Pixels

MOST_BYTES = 25 * MEGABYTE
MOST_PIXELS = 25_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def decode(content: bytes, name: str = "the picture") -> Pixels:
    """Return the pixels of a PNG, JPEG or WebP file, upright and on a white ground."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = BadInput(
        f"{name} is over the limit of {MOST_PIXELS // 10**6} million pixels or "
        f"{MOST_BYTES // MEGABYTE} MB. Crop it to the board."
    )
    if len(content) > MOST_BYTES:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(file)
            if image.has_transparency_data:
                white = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(white, image.convert("RGBA"))
            return np.asarray(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(f"{name} is not a PNG, JPEG or WebP file. Save it as one.") from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput(f"{name} is cut off or damaged. Save it again.") from None


def unpacked(content: bytes, width: int) -> Pixels:
    """Return the pixels of a browser's canvas, which has red, green, blue and alpha for each."""
    if not 0 < 4 * width <= len(content) or len(content) % (4 * width):
        raise BadInput("the pixels do not fill rows of that width. Give four bytes for each.")
    return np.frombuffer(content, np.uint8).reshape(-1, width, 4)[..., :3]
