"""`guesstree serve`."""

from typing import Annotated

from typer import Option

from guesstree.errors import needs_extra

Host = Annotated[str, Option("--host", metavar="H", help="The address to listen on.")]
Port = Annotated[int, Option("--port", metavar="P", min=0, max=65535, help="0 picks a free one.")]
Workers = Annotated[
    int, Option("--workers", metavar="N", min=1, max=64, help="Processes that answer requests.")
]
Trees = Annotated[
    list[str] | None,
    Option("--tree", metavar="TREE", help="Offer this tree too, by its file's name. Repeats."),
]


def serve(
    host: Host = "127.0.0.1", port: Port = 8000, workers: Workers = 1, trees: Trees = None
) -> None:
    """The lookup service and its page.

    Example: guesstree serve --port 8080
    """
    with needs_extra("serve", "guesstree serve"):
        from guesstree.web import server

    server.serve(host, port, workers, trees or (), _announce)


def _announce(address: str) -> None:
    print(f"Serving on {address} (Ctrl-C stops it).", flush=True)
