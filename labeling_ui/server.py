"""Runs the web app on waitress, on loopback only."""

import logging
import sys
import threading
import webbrowser
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

from ..common.errors import LeewayError
from .guards import MAX_REQUEST_BYTES

HOST = "127.0.0.1"
MAX_CONNECTIONS = 1000
SPARE_FILES = 64  # for the database, templates and libraries
SPARE_CONNECTIONS = 8


class Channel(HTTPChannel):
    """Leaves a reply to the thread that is making it, unless that thread waits for room.

    Otherwise waitress's loop spins on the half-sent reply and starves that thread of the GIL.
    """

    def writable(self) -> bool:
        left_alone = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not left_alone and super().writable()

    def add_channel(self, map: Any = None) -> None:
        """Near the limit, close the connection that has idled longest, so that new ones get in."""
        server: Any = self.server
        others = server.active_channels.values()
        if len(others) >= self.adj.connection_limit - SPARE_CONNECTIONS:
            idle = [one for one in others if one.is_idle()]
            if idle:
                min(idle, key=lambda one: one.last_activity).will_close = True
        super().add_channel(map)

    def is_idle(self) -> bool:
        return not (self.request or self.requests or self.total_outbufs_len or self.will_close)


def connection_limit() -> int:
    """As many as the system allows. A connection takes one file, and one more for a large body."""
    if sys.platform == "win32":
        return 500  # Python's select() takes 512 sockets there.
    import resource

    wanted = 2 * MAX_CONNECTIONS + SPARE_FILES
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MAX_CONNECTIONS
    allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return max((allowed - SPARE_FILES) // 2, 2 * SPARE_CONNECTIONS)


def listen(app: Flask, port: int) -> Any:
    """A server that holds the port (0: any free one) and answers once `run()` is called."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
    # Waitress would buffer a large upload or download in a temporary file. A person's readings
    # must stay in memory. A public server has no such pages, and strangers could fill its memory.
    is_personal = not app.extensions["leeway"].public_url
    buffers: dict[str, Any] = {"inbuf_overflow": sys.maxsize, "outbuf_overflow": sys.maxsize}
    try:
        server: Any = create_server(
            app,
            host=HOST,
            port=port,
            ident="Leeway",
            connection_limit=connection_limit(),
            asyncore_use_poll=True,
            max_request_body_size=2 * MAX_REQUEST_BYTES,  # below it the app explains
            **(buffers if is_personal else {}),
        )
    except OSError as error:
        raise LeewayError(f"port {port}: {error.strerror}; choose another with --port") from error
    server.channel_class = Channel
    return server


def address_of(server: Any) -> str:
    return f"http://{HOST}:{server.effective_port}"


def run(server: Any, show: str | None) -> None:
    """Answer until Ctrl-C, and open the link `show` in a browser."""
    if show:
        threading.Thread(target=webbrowser.open, args=[show], daemon=True).start()
    server.run()
