"""The checkout's `.venv`: made when it is missing, and installed into when the project has changed.

This runs before anything is installed, so it uses the standard library only.
"""

import hashlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "rollbook-installed.json"
FAILED = 2
INTERRUPTED = 130


def run(*arguments: str, extras: Iterable[str] = ()) -> NoReturn:
    """Get `.venv` ready, and hand this process over to its Python."""
    # An exception, unlike the default, also ends a pip that is at work.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _make_ready(set(extras))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        _fail(f"Cannot set up {VENV}: {error}")
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, and this waits for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def enter(extras: Iterable[str] = ()) -> None:
    """For a script that needs the project itself: start it again inside `.venv`, unless it is there."""
    if Path(sys.prefix).resolve() != VENV.resolve():
        run(*sys.argv, extras=extras)


def _make_ready(extras: set[str]) -> None:
    if not _works():
        _create()
    installed_from, installed = _receipt()
    compiled = all(source.with_suffix(".mo").exists() for source in _translations())
    if installed_from != _fingerprint() or not extras <= installed or not compiled:
        _install(extras | installed)


def _works() -> bool:
    """A virtual environment breaks when the Python that made it is upgraded or removed."""
    return PYTHON.exists() and _succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))")


def _create() -> None:
    if VENV.exists() and any(VENV.iterdir()) and not (VENV / "pyvenv.cfg").exists():
        _fail(f"{VENV} is not a Python environment. Move it out of the way and try again.")
    print(f"Making a Python environment in {VENV}", flush=True)
    if not _succeeds(sys.executable, "-c", "import venv, ensurepip"):
        _fail("This Python lacks its venv module. On Debian or Ubuntu, run: sudo apt install python3-venv")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", "--without-pip", VENV]):
        _fail(f"Could not make {VENV}. Check that you may write to that folder.")


def _install(extras: set[str]) -> None:
    print("Installing Rollbook. The first time, this takes a minute or two.", flush=True)
    if not _succeeds(PYTHON, "-c", "import pip") and not _succeeds(PYTHON, "-m", "ensurepip"):
        _fail(f"Could not put pip into {VENV}. On Debian or Ubuntu, run: sudo apt install python3-venv")
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", project], cwd=ROOT):
        _fail(
            "Installing failed, for the reason above. It needs the internet: check the connection and try "
            f"again. If it keeps failing, delete {VENV} first."
        )
    RECEIPT.write_text(json.dumps([_fingerprint(), sorted(extras)]), encoding="utf-8")


def _receipt() -> tuple[str, set[str]]:
    try:
        fingerprint, extras = json.loads(RECEIPT.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return "", set()
    return fingerprint, set(extras)


def _fingerprint() -> str:
    """Of all that an editable install keeps a copy of: the folder, the requirements and the translations."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for file in (ROOT / "pyproject.toml", *_translations()):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _translations() -> list[Path]:
    return sorted(ROOT.glob("rpg/locale/*/LC_MESSAGES/*.po"))


def _succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def _fail(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(FAILED)
