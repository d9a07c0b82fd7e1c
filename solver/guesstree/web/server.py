"""Run the service: its socket, its workers and a clean stop."""

import errno
import ipaddress
import json
import os
import re
import secrets
import signal
import socket
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from guesstree.errors import BadInput, quoted
from guesstree.kernels import native
from guesstree.web import memory
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue
from guesstree.web.connections import Impatient, allow_many, watched
from guesstree.web.offer import name_trees
from guesstree.web.queues import WHILE_WANTED
from guesstree.web.quotas import IDLE_SECONDS, LAST_SECONDS
from guesstree.web.tokens import SECRET_VARIABLE

#: How workers, which are fresh processes, learn the trees' names and files, the origins and hosts.
_SETTINGS_VARIABLE = "_GUESSTREE_SERVED"
_BACKLOG = 2048


def serve(
    host: str,
    port: int,
    workers: int,
    trees: Iterable[str],
    origins: Sequence[str],
    names: Sequence[str],
    announce: Callable[[str], None],
) -> None:
    """Serve until SIGTERM, SIGHUP or Ctrl-C, then give the requests under way a few seconds.

    `names` are the host names to answer to, besides `host`.
    `announce` is given the address once every tree has loaded and requests can be sent.
    """
    paths = {name: str(path) for name, path in name_trees(trees).items()}
    origins, names = list(map(_origin, origins)), list(map(_host_name, names))
    allow_many()
    os.environ[SECRET_VARIABLE] = os.environ.get(SECRET_VARIABLE) or secrets.token_hex(32)
    with _listen(host, port) as listener:
        # Whoever opens the service to a network, and names no host, may call it by any name.
        is_local = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
        hosts = [host, *names] if is_local or names else ["*"]
        os.environ[_SETTINGS_VARIABLE] = json.dumps([paths, origins, hosts])
        # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = worker_app()  # even for other workers, so that a bad tree is refused here
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            (lambda: app) if workers == 1 else f"{__name__}:{worker_app.__name__}",
            factory=True,
            workers=workers,
            backlog=_BACKLOG,
            http=Impatient,
            proxy_headers=False,  # `watched` needs the address of the connection itself
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=LAST_SECONDS,
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
        )
        # uvicorn raises the signal again once it has stopped: make that a clean exit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        announce(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            _supervise(config, listener)


def worker_app() -> ASGIApp:
    # A lookup waits this long each time a ranking holds the interpreter. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    paths, origins, hosts = json.loads(os.environ[_SETTINGS_VARIABLE])
    files, secret = {name: Path(path) for name, path in paths.items()}, os.environ[SECRET_VARIABLE]
    app = create_app(Catalogue(files, os.fsencode(secret), WHILE_WANTED), origins, hosts)
    native.load()  # now, so that no request waits for a compile
    memory.prepare()
    return watched(app)


def _origin(text: str) -> str:
    """Return an origin in the form in which a browser sends it."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", text.lower().removesuffix("/"))
    if not re.fullmatch(r"\*|[a-z][a-z\d+.-]*://[^\s/?#*]+", origin):
        raise BadInput(
            f"{quoted(text)} is not an origin. Give one such as https://example.org, or *."
        )
    return origin


def _host_name(text: str) -> str:
    if not re.fullmatch(r"\*|[\w.-]+", text, re.ASCII):
        raise BadInput(f"{quoted(text)} is not a host name. Give one such as example.org, or *.")
    return text


def _supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    on_hangup = signal.getsignal(signal.SIGHUP) if hasattr(signal, "SIGHUP") else None
    supervisor = Multiprocess(config, sockets=[listener])
    if on_hangup is not None:  # which it would take as an order to restart the workers
        signal.signal(signal.SIGHUP, on_hangup)
    supervisor.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise BadInput(f"unknown host {quoted(host)}. Give an address such as 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"port {port} is already in use. Choose another with --port; 0 picks a free one."
            ) from None
        raise BadInput(
            f"cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another --host or --port."
        ) from None
