"""Opens zips, within limits."""
import zipfile
import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath

from rules import documents
from rules.errors import Refusal

MOST_FILES = 10_000
MOST_BYTES = 100_000_000
SUFFIXES = (".yaml", ".yml", ".json")
File = tuple[str, bytes]


def unpacked(given: Iterable[File]) -> tuple[list[File], list[str]]:
    """The files with each zip opened, and the names in zips that were passed over."""
    found: list[File] = []
    ignored: list[str] = []
    room = MOST_BYTES
    for name, content in given:
        if not name.lower().endswith(".zip"):
            found.append((name, content))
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
            found += [(f"{name}/{m.filename}", _read(archive, m)) for m in wanted]
        except (
            zipfile.BadZipFile,
            zlib.error,
            RuntimeError,
            OSError,
            EOFError,
            ValueError,
        ):
            raise Refusal(
                f"{name}: this zip is damaged, has a password, or is not deflated."
            )
    return found, ignored


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return (
        member.filename.endswith("/")
        or "__MACOSX" in path.parts
        or path.name.startswith(".")
    )


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Other methods unpack a whole block at once, however large it is.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError
    with archive.open(member) as file:
        return file.read(documents.MOST_BYTES + 1)
