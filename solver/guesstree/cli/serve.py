"""`guesstree serve` runs the service, and `guesstree site` writes its page as static files."""

from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.errors import counted, needs_extra, printable
from guesstree.files import MEGABYTE

HostOption = Annotated[str, Option("--host", metavar="H", help="The address to listen on.")]
Port = Annotated[int, Option("--port", metavar="P", min=0, max=65535, help="0 picks a free one.")]
Workers = Annotated[
    int, Option("--workers", metavar="N", min=1, max=64, help="Processes that answer requests.")
]
TreeOptions = Annotated[
    list[str] | None,
    Option("--tree", metavar="TREE", help="Offer this tree too, by its file's name. Repeats."),
]
Origins = Annotated[
    list[str] | None,
    Option(
        "--cors", metavar="ORIGIN", help="Let pages on this origin, or *, call the API. Repeats."
    ),
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder to write to.")]


def serve(
    host: HostOption = "127.0.0.1",
    port: Port = 8000,
    workers: Workers = 1,
    trees: TreeOptions = None,
    origins: Origins = None,
) -> None:
    """The lookup service and its page.

    Example: guesstree serve --port 8080
    """
    with needs_extra("serve", "guesstree serve"):
        from guesstree.web import server

    server.serve(host, port, workers, trees or (), origins or (), _announce)


def site(out: Out, trees: TreeOptions = None) -> None:
    """Write the page as static files, which need no service.

    They work on any static host and under any path, and offline after the first visit.

    Example: guesstree site --out site
    """
    from guesstree.web.site import write_site

    sizes = write_site(out, trees or ())
    print(f"{printable(str(out))}: {counted(len(sizes), 'file')}, {sum(sizes) / MEGABYTE:.1f} MB.")
    print("Copy it to any static host. Working offline, and installing it, need HTTPS.")


def _announce(address: str) -> None:
    print(f"Serving on {address} (Ctrl-C stops it).", flush=True)
