"""A statement that is fetched from an address, which here is a server of our own."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from statements.tasks import PAGE
from support import run_cli

from oracle.statements.description import StatementError
from oracle.statements.sources import MAX_BYTES, statement_text

TASK = PAGE % ""
#: The headers and the body for each path.
REPLIES = {
    "/tasks/gap": ({}, TASK.encode()),
    "/문제": ({}, TASK.encode()),
    "/gzip": ({"Content-Encoding": "gzip"}, gzip.compress(TASK.encode())),
    "/charset": ({"Content-Type": "text/html; charset=euc-jp"}, TASK.encode("euc-jp")),
    "/short": ({"Content-Length": "100000"}, TASK.encode()),
    "/huge": ({}, b"x" * (MAX_BYTES + 1)),
    "/bomb": ({"Content-Encoding": "gzip"}, gzip.compress(b"x" * (MAX_BYTES + 1))),
    "/drip": ({}, b""),
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/silent":
            self.server.finished.wait()
            return
        path = unquote(self.path)
        headers, body = REPLIES.get(path, ({}, b""))
        self.send_response(200 if path in REPLIES else 403)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        try:
            self.wfile.write(body)
            while path == "/drip" and not self.server.finished.wait(0.01):
                self.wfile.write(b" ")
        except ConnectionError:
            pass  # The client has given up.

    def log_message(self, *arguments):
        """Keep requests out of the test's output."""


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.finished = threading.Event()
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.finished.set()
        server.shutdown()
        thread.join()


def test_a_statement_is_fetched_from_an_address(site, tmp_path):
    assert run_cli("new", tmp_path / "gap", "--from", f"{site}/tasks/gap").returncode == 0
    assert "N = r.int(2, 5)" in (tmp_path / "gap.py").read_text()
    assert run_cli("validate", f"{site}/tasks/gap", "-", stdin="1\n5\n").returncode == 1


@pytest.mark.parametrize("path", ["/문제", "/gzip", "/charset"])
def test_a_page_arrives_whole_however_it_is_sent(site, path):
    assert statement_text(site + path, 60) == TASK


@pytest.mark.parametrize(
    ("path", "seconds", "cause"),
    [
        ("/private", 60, "status 403. Save the page"),
        ("/silent", 0.05, "no page came within 0.05 s. Save the page"),
        ("/drip", 0.5, "no page came within 0.5 s"),
        ("/short", 60, "without sending complete message body"),
        ("/huge", 60, "larger than 2 MB"),
        ("/bomb", 60, "larger than 2 MB"),
    ],
)
def test_a_site_that_fails_is_named_with_the_cause(site, path, seconds, cause):
    with pytest.raises(StatementError, match=cause):
        statement_text(site + path, seconds)
