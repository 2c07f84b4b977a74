"""`oracle listen` writes a draft for each problem that Competitive Companion sends.

The browser extension posts a problem's name, limits and samples as JSON to several local ports.
"""

import re
from argparse import Namespace
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from oracle.cli.exit_status import print_error
from oracle.cli.new import write_new_draft
from oracle.errors import OracleError, describe_error
from oracle.message import say
from oracle.statements.drafting import write_draft
from oracle.statements.editors import from_json
from oracle.statements.sites import samples_only
from oracle.statements.sources import MAX_BYTES
from oracle.text import decode, shown

#: Only programs on this machine can connect.
_HOST = "127.0.0.1"
#: The server takes one request at a time, so a client that stalls must not hold it for long.
_REQUEST_SECONDS = 5
#: Enough to tell problems apart, and well within any file system's limit on a name.
_LONGEST_NAME = 50


def listen(arguments: Namespace) -> int:
    if not arguments.out.is_dir():
        raise OracleError(say("--out {path} is not a folder", path=arguments.out))
    try:
        server = HTTPServer((_HOST, arguments.port), partial(_Handler, arguments.out))
    except (OSError, OverflowError) as error:
        fault = "cannot listen on port {port}: {why}. Choose another with --port"
        raise OracleError(say(fault, port=arguments.port, why=str(error))) from None
    with server:
        waiting = "listening on {address}. Click Competitive Companion's button, or Ctrl-C to stop"
        print(shown(say(waiting, address=f"{_HOST}:{server.server_port}")), flush=True)
        server.serve_forever()
    return 0


class _Handler(BaseHTTPRequestHandler):
    timeout = _REQUEST_SECONDS

    def __init__(self, folder: Path, *arguments: Any) -> None:
        self._folder = folder
        super().__init__(*arguments)

    def do_POST(self) -> None:
        self.send_response(self._refusal() or self._write_draft())
        self.end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Print nothing: the user is told of each draft, and not of each request."""

    def _refusal(self) -> HTTPStatus | None:
        # Any web page can post to a local port. Its origin is its site, unlike an extension's.
        origin = self.headers.get("Origin")
        if origin is not None and not re.match(r"[a-z-]+-extension://", origin):
            return HTTPStatus.FORBIDDEN
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,18}", length):
            return HTTPStatus.LENGTH_REQUIRED
        if int(length) > MAX_BYTES:
            print_error(say("a problem of over {mb} MB was refused", mb=MAX_BYTES >> 20))
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        return None

    def _write_draft(self) -> HTTPStatus:
        try:
            text = decode(self.rfile.read(int(self.headers["Content-Length"])))
            draft = write_draft(samples_only.describe(from_json(text)))
            # The suffix keeps the draft apart from a solution that is named after the problem.
            name = "_".join(re.findall(r"\w+", draft.title))[:_LONGEST_NAME] or "untitled"
            write_new_draft(self._folder / f"{name}_problem.py", draft.text)
        except OracleError as error:
            print_error(error.args[0])
            return HTTPStatus.UNPROCESSABLE_ENTITY
        except OSError as error:
            print_error(describe_error(error))
            return HTTPStatus.INTERNAL_SERVER_ERROR
        return HTTPStatus.OK
