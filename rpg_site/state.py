"""The data folder, which holds all of an installation's state."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_dir


def data_dir() -> Path:
    folder = Path(os.environ.get("MUSTER_DATA_DIR") or user_data_dir("muster", False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # A link appears whole, and only for the first of several processes.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
