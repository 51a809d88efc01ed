"""Where this installation keeps its files."""

import os
import secrets
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent


def data_folder() -> Path:
    folder = Path(os.environ.get("ROLLBOOK_DATA") or platformdirs.user_data_dir("rollbook", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("ROLLBOOK_SECRET_KEY"):
        return key
    file = folder / "secret-key"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return file.read_text(encoding="ascii").strip()


def bundled(name: str) -> Path:
    """`templates` or `static`: the checkout's own folder, or else the copy inside the wheel."""
    checkout = PACKAGE.parent
    return checkout / name if (checkout / "manage.py").exists() else PACKAGE / "bundled" / name
