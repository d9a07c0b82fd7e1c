"""Running the service: its socket, its workers and a clean stop."""

import errno
import json
import os
import secrets
import signal
import socket
import sys
from collections.abc import Callable, Iterable
from inspect import signature
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from guesstree.errors import BadInput, quoted
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue, name_trees
from guesstree.web.tokens import SECRET_VARIABLE

#: How workers, which are fresh processes, learn the trees' names and files.
_TREES_VARIABLE = "_GUESSTREE_SERVED_TREES"
_BACKLOG = 2048


def serve(
    host: str, port: int, workers: int, trees: Iterable[str], announce: Callable[[str], None]
) -> None:
    """Serve until SIGTERM or Ctrl-C, then let the requests under way finish.

    `announce` is given the address once every tree has loaded and requests can be sent.
    """
    paths = name_trees(trees)
    os.environ[_TREES_VARIABLE] = json.dumps({name: str(path) for name, path in paths.items()})
    os.environ[SECRET_VARIABLE] = os.environ.get(SECRET_VARIABLE) or secrets.token_hex(32)
    with _listen(host, port) as listener:
        # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = worker_app()  # even for other workers, so that a bad tree is refused here
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            (lambda: app) if workers == 1 else f"{__name__}:{worker_app.__name__}",
            factory=True,
            workers=workers,
            backlog=_BACKLOG,
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
        )
        # uvicorn raises the signal again once it has stopped: make that a clean exit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        announce(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            _supervise(config, listener)


def worker_app() -> FastAPI:
    # A lookup waits this long each time a ranking holds the interpreter. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    paths = {name: Path(path) for name, path in json.loads(os.environ[_TREES_VARIABLE]).items()}
    return create_app(Catalogue(paths), os.fsencode(os.environ[SECRET_VARIABLE]))


def _supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    # Older versions of uvicorn must be told what a worker runs.
    told = "target" in signature(Multiprocess).parameters
    target = {"target": uvicorn.Server(config).run} if told else {}
    Multiprocess(config, sockets=[listener], **target).run()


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
