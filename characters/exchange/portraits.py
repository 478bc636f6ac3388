"""Portraits: any picture in, a small JPEG with no metadata out."""
import base64
import threading
from contextlib import suppress
from io import BytesIO
from typing import Any

from rules.errors import Unreadable

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_PIXELS = 64_000_000
MOST_PIXELS_IN_FULL = 16_000_000
MOST_PIXELS_IN_A_FILE = 2_000_000
LONGEST_SIDE = 600
ORIENTATION = 0x0112
_one_at_a_time = threading.Lock()  # A large picture takes up to 100 MB to decode.


def shrunk(
    content: bytes, most_pixels: int = MOST_PIXELS, longest: int = LONGEST_SIDE
) -> bytes:
    from PIL import Image, ImageOps

    try:
        with _one_at_a_time:
            small, orientation = _decoded(content, most_pixels, longest)
    except Unreadable:
        raise
    except Image.DecompressionBombError:
        raise _too_large(most_pixels)
    except Exception:  # Pillow's readers fail in many ways on a damaged file.
        raise Unreadable("This is not a whole JPEG, PNG, WebP or GIF picture.")
    # A new image has none of the old one's metadata.
    flat, jpeg = Image.new("RGB", small.size, "white"), BytesIO()
    flat.paste(small, mask=small)
    flat.getexif()[ORIENTATION] = orientation
    ImageOps.exif_transpose(flat).save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _too_large(most: int) -> Unreadable:
    return Unreadable(f"The picture has more than {most // 10**6} megapixels.")


def _decoded(content: bytes, most: int, longest: int) -> tuple[Any, int]:
    from PIL import Image

    picture = Image.open(BytesIO(content), formats=FORMATS)
    # Only a JPEG that is not progressive can be decoded straight to a smaller size.
    if picture.format not in ("JPEG", "MPO") or picture.info.get("progressive"):
        most = min(most, MOST_PIXELS_IN_FULL)
    if picture.width * picture.height > most:
        raise _too_large(most)
    if picture.mode == "I":  # 16 bits of grey
        picture = picture.point(lambda value: value * (1 / 256)).convert("L")
    if picture.mode in ("P", "1"):  # Pillow would shrink these by dropping pixels.
        picture = picture.convert("RGBA" if "transparency" in picture.info else "RGB")
    picture.thumbnail((longest, longest))
    orientation = 1
    with suppress(Exception):  # A good picture may have damaged metadata.
        orientation = int(picture.getexif()[ORIENTATION])
    return picture.convert("RGBA"), orientation if 1 <= orientation <= 8 else 1


def as_text(jpeg: bytes) -> str:
    return base64.b64encode(jpeg).decode()


def from_file(name: str, character: Any) -> bytes | None:
    """Takes the portrait out of a character that was read from a file."""
    text, character.portrait = character.portrait, ""
    try:
        try:
            return (
                shrunk(base64.b64decode(text), MOST_PIXELS_IN_A_FILE) if text else None
            )
        except ValueError:
            raise Unreadable("This is not a picture in base64.")
    except Unreadable as error:
        error.file = name
        raise error.inside("portrait")
