"""The two commands of the README, with a stand-in for pip. `installs.py` has the real thing."""

import ast
import subprocess

import pytest

from scripts import environment
from tests.hosting.servers import ROOT


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose `.venv` works. The list has what pip was asked to install there."""
    (tmp_path / "pyproject.toml").write_text("one")
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "RECEIPT", tmp_path / "receipt.json")
    monkeypatch.setattr(environment, "_works", lambda: True)
    monkeypatch.setattr(environment, "_succeeds", lambda *command: True)
    installs = []
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: installs.append(command[-1]))
    return installs


def test_pip_runs_only_when_something_changed_or_is_missing(checkout, tmp_path):
    for extras in (set(), set(), {"test"}, set(), {"test"}):
        environment._make_ready(extras)
    assert checkout == [".", ".[test]"]

    (tmp_path / "pyproject.toml").write_text("two")
    environment._make_ready(set())
    catalog = tmp_path / "rpg/locale/hu/LC_MESSAGES/django.po"
    catalog.parent.mkdir(parents=True)
    catalog.with_suffix(".mo").touch()
    catalog.write_text("new words")
    environment._make_ready(set())
    environment._make_ready(set())
    assert checkout == [".", ".[test]", ".[test]", ".[test]"]


def test_a_failed_install_is_explained_and_not_remembered(checkout, monkeypatch, capsys):
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: 1)
    with pytest.raises(SystemExit, match="2"):
        environment._make_ready(set())
    assert "check the connection" in capsys.readouterr().err
    assert not environment.RECEIPT.exists()


def test_a_missing_venv_module_is_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "_succeeds", lambda *command: False)
    with pytest.raises(SystemExit, match="2"):
        environment._create()
    assert "python3-venv" in capsys.readouterr().err


def test_an_old_python_gets_as_far_as_the_explanation(monkeypatch, capsys):
    for script in ("start", "test", "python_check"):
        tree = ast.parse((ROOT / f"scripts/{script}.py").read_bytes(), feature_version=(3, 7))
        assert not any(isinstance(node, ast.JoinedStr | ast.AnnAssign) for node in ast.walk(tree))
    code = compile(tree, "python_check", "exec")
    with monkeypatch.context() as old, pytest.raises(SystemExit, match="2"):  # noqa: PT012
        old.setattr("sys.version_info", (3, 10, 13))
        exec(code, {})
    assert "needs Python 3.11 or newer" in capsys.readouterr().err
