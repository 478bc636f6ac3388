"""Portraits: any picture in, a small JPEG with no metadata out."""
import base64
import warnings
from io import BytesIO
from typing import Any

from rules.errors import Unreadable

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 600


def shrunk(content: bytes) -> bytes:
    from PIL import Image, ImageOps

    too_large = Unreadable(
        f"The picture has more than {MOST_PIXELS // 10**6} megapixels."
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            picture = Image.open(BytesIO(content), formats=FORMATS)
        if picture.width * picture.height > MOST_PIXELS:
            raise too_large
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("This is not a whole JPEG, PNG, WebP or GIF picture.")
    # A new image has none of the old one's metadata.
    flat, jpeg = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def as_text(jpeg: bytes) -> str:
    return base64.b64encode(jpeg).decode()


def from_file(name: str, character: Any) -> bytes | None:
    """Takes the portrait out of a character that was read from a file."""
    text, character.portrait = character.portrait, ""
    try:
        try:
            return shrunk(base64.b64decode(text)) if text else None
        except ValueError:
            raise Unreadable("This is not a picture in base64.")
    except Unreadable as error:
        error.file = name
        raise error.inside("portrait")
