import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from rpg.hosting import installation
from tests.hosting.servers import rollbook


def refusal(result):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result.stderr
    return result.stderr


@pytest.mark.process
@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["sevre"], {}, "no command 'sevre'"),
        (["serve", "--port", "70000"], {}, "from 0 to 65535"),
        (["serve"], {"ROLLBOOK_URL": "dice.example.org"}, "ROLLBOOK_URL must look like https://"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(tmp_path, arguments, variables, cause):
    assert cause in refusal(rollbook(*arguments, ROLLBOOK_DATA=tmp_path, **variables))


@pytest.mark.process
def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in refusal(rollbook("serve", ROLLBOOK_DATA=tmp_path / "file/data"))


@pytest.mark.process
def test_a_busy_port_is_named(tmp_path, migrated):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = rollbook("serve", "--port", port, "--no-browser", ROLLBOOK_DATA=tmp_path, **migrated)
    assert f"Port {port} is in use" in refusal(result)


@pytest.mark.process
@pytest.mark.parametrize("command", ["resolve", "suggest", "simulate", "verify", "sheets"])
def test_commands_for_files_need_no_installation(tmp_path, command):
    result = rollbook(
        command, tmp_path / "absent.csv", ROLLBOOK_DATA=tmp_path / "data", DATABASE_URL="broken"
    )
    assert "absent.csv" in refusal(result)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.process
def test_with_an_https_address_the_deployment_check_is_clean(tmp_path):
    result = rollbook(
        "check",
        "--deploy",
        "--fail-level=WARNING",
        ROLLBOOK_DATA=tmp_path,
        ROLLBOOK_URL="https://dice.example",
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (' "HTTPS://Dice.Example.org:443/" ', "https://dice.example.org"),
        ("https://пример.example", "https://xn--e1afmkfd.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("ROLLBOOK_URL", typed)
    assert installation.public_address() == origin


@pytest.mark.parametrize(
    "typed",
    ["ftp://a.example", "https://", "https://a.example/dice", "https://a.example:x", "https://*", "http://["],
)
def test_a_wrong_public_address_is_refused(monkeypatch, typed):
    monkeypatch.setenv("ROLLBOOK_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="ROLLBOOK_URL"):
        installation.public_address()


@pytest.mark.parametrize(
    "typed", ["hunter2", "mysql://a:hunter2@b/c", "postgres://a:hunter2@b:x/c", "postgres://a:hunter2@b"]
)
def test_a_wrong_database_address_is_refused_without_its_password(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("DATABASE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refused:
        installation.database(tmp_path)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("left_empty", [False, True])
def test_starts_that_race_agree_on_one_private_key(monkeypatch, tmp_path, left_empty):
    monkeypatch.delenv("ROLLBOOK_SECRET_KEY", raising=False)
    file = tmp_path / "secret-key"
    if left_empty:
        file.touch(mode=0o600)
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(installation.secret_key, [tmp_path] * 16))
    assert len(key) >= 50
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
