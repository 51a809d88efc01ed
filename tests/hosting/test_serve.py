import os
import socket
import sys

from tests.factories import PASSWORD, UserFactory
from tests.hosting.servers import ROLLBOOK, ROOT, SERVE, ForkedServer, Visitor

PUBLIC = "https://dice.example"


def test_a_first_start_prints_the_link_to_the_first_account_and_no_warning(launch, tmp_path):
    server = launch(*SERVE)
    link = server.wait_for(r"one-time link: http://127\.0\.0\.1:\d+(\S+)\s+Press")[1]

    assert "password1" in Visitor(server.port).get(link).text
    assert len(server.output.splitlines()) == 4
    if os.name != "nt":
        data = tmp_path / "data"
        assert [file.name for file in (data, *data.iterdir()) if file.stat().st_mode & 0o077] == []
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert len(server.output.splitlines()) == 4


def test_the_browser_opens_on_the_first_link_where_there_is_a_screen(launch, migrated, tmp_path):
    (tmp_path / "browser.py").write_text("import sys; print('opened', sys.argv[1])")
    desktop = {
        "DISPLAY": ":mock",
        "CI": "",
        "SSH_CONNECTION": "",
        "BROWSER": f'"{sys.executable}" browser.py %s',
    }
    server = launch("serve", "--port", "0", kind=ForkedServer, **migrated, **desktop)
    assert server.wait_for(r"opened (\S+)\s")[1] == server.wait_for(r"one-time link: (\S+)")[1]


def test_on_loopback_only_this_computers_names_are_answered(serve):
    visitor = Visitor(serve().port)
    assert visitor.get("/health/", {"Host": "localhost:8000"}).status == 200
    refused = visitor.get("/health/", {"Host": "192.168.1.20:8000"})
    assert refused.status == 400
    assert "ROLLBOOK_URL" in refused.text


def test_on_a_network_a_phone_signs_in_by_number_and_strange_names_are_refused(serve):
    user = UserFactory()
    server = serve("--host", "0.0.0.0")
    visitor = Visitor(server.port)
    phone = {"Host": "192.168.1.20:8000", "Origin": "http://192.168.1.20:8000"}

    assert visitor.post("/sign-in/", {"username": user.username, "password": PASSWORD}, phone).status == 302
    assert visitor.get("/", phone).status == 200
    for host in ("evil.example", "192.168.1.20.evil.example", "192.168.1.20@evil.example", "8.8.8.8"):
        assert visitor.get("/", {"Host": host}).status == 400
    assert "one-time link" not in server.output


def test_behind_an_https_proxy_cookies_are_secure_and_http_is_sent_on(serve):
    user = UserFactory()
    visitor = Visitor(serve(ROLLBOOK_URL=PUBLIC).port)
    proxy = {"Host": "dice.example", "Origin": PUBLIC, "X-Forwarded-Proto": "https"}

    reply = visitor.post("/sign-in/", {"username": user.username, "password": PASSWORD}, proxy)
    assert reply.status == 302
    assert all("Secure" in cookie for cookie in reply.headers.get_all("Set-Cookie"))
    assert reply.headers["Strict-Transport-Security"] == "max-age=31536000"
    plain = visitor.get("/account/?a=b", proxy | {"X-Forwarded-Proto": "http"})
    assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/account/?a=b")
    assert visitor.get("/account/", {"Host": "dice.example"}).status == 200
    assert visitor.get("/health/").text == "ok\n"


def test_behind_a_proxy_one_strangers_wrong_passwords_lock_out_nobody_else(serve):
    user = UserFactory()
    visitor = Visitor(serve(ROLLBOOK_URL=PUBLIC).port)

    def sign_in(password, senders):
        headers = {"Host": "dice.example", "Origin": PUBLIC, "X-Forwarded-For": senders}
        return visitor.post("/sign-in/", {"username": user.username, "password": password}, headers).status

    # The stranger makes up a new address each time, and the proxy adds the true one.
    assert [sign_in("wrong", f"198.51.100.{n}, 203.0.113.7") for n in range(5)][-1] == 429
    assert sign_in(PASSWORD, "203.0.113.8") == 302


def test_the_development_server_migrates_serves_styles_and_logs_no_link(launch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = launch(*ROLLBOOK, "runserver", str(port), "--noreload", PYTHONUNBUFFERED=1, PYTHONPATH=ROOT)
    visitor = Visitor(server.port)

    assert visitor.get("/static/rpg/rollbook.css").status == 200
    assert visitor.get(f"/p/{'Z' * 32}/").status == 404
    server.wait_for(r"GET /p/\[hidden\]/")
    assert "Z" * 32 not in server.output
