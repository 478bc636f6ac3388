"""Opens zips, within limits."""
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from rules import documents
from rules.errors import Refusal

MOST_FILES = 10_000
MOST_BYTES = 100_000_000
SUFFIXES = (".yaml", ".yml", ".json")
UTF8_FLAG = 0x800
FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)

File = tuple[str, bytes]
Packed = tuple[str, Callable[[], bytes]]  # unpacked when it is wanted


def unpacked(given: Iterable[File]) -> tuple[list[Packed], list[str]]:
    """The files with each zip opened, and the names in zips that were passed over."""
    found: list[Packed] = []
    ignored: list[str] = []
    room = MOST_BYTES
    for name, content in given:
        if not name.lower().endswith(".zip"):
            found.append((name, partial(bytes, content)))
            continue
        try:
            archive = zipfile.ZipFile(BytesIO(content))
            members = [m for m in archive.infolist() if not _is_clutter(m)]
            wanted = [m for m in members if m.filename.lower().endswith(SUFFIXES)]
            ignored += [
                m.filename for m in members if not m.filename.lower().endswith(SUFFIXES)
            ]
            room -= sum(member.file_size for member in wanted)
            if room < 0 or len(found) + len(wanted) > MOST_FILES:
                raise Refusal(
                    f"{name}: an upload may unpack to {MOST_FILES:,} files and"
                    f" {MOST_BYTES // 10**6} MB at most."
                )
            found += [
                (f"{name}/{_path(m)}", partial(_read, name, archive, m)) for m in wanted
            ]
        except FAULTS:
            raise _damaged(name)
    return found, ignored


def _damaged(name: str) -> Refusal:
    return Refusal(f"{name}: this zip is damaged, has a password, or is not deflated.")


def _path(member: zipfile.ZipInfo) -> str:
    """The name as it was meant, whichever system packed it."""
    name = member.filename
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(_path(member))
    return (
        _path(member).endswith("/")
        or "__MACOSX" in path.parts
        or path.name.startswith(".")
    )


def _read(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Other methods unpack a whole block at once, however large it is.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged(name)
    try:
        with archive.open(member) as file:
            return file.read(documents.MOST_FOREIGN_BYTES + 1)
    except FAULTS:
        raise _damaged(name)
