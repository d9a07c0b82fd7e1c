"""`guesstree serve` runs the service, and `guesstree site` writes its page as static files."""

from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.cli.output import note, show_written
from guesstree.errors import counted, needs_extra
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
HostNames = Annotated[
    list[str] | None,
    Option(
        "--allow-host",
        metavar="NAME",
        help="Answer to this host name too, or to any with *, as behind a proxy. Repeats.",
    ),
]
Runtime = Annotated[
    Path | None,
    Option(
        "--runtime",
        metavar="DIR",
        help="A folder with the archives of Pyodide and numpy, so that none is fetched. "
        "An empty one gives the lighter site, which has only Solve.",
    ),
]
NoBuiltIn = Annotated[
    bool, Option("--no-built-in", help="Offer only the given trees, and no built-in list.")
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder to write to.")]


def serve(
    host: HostOption = "127.0.0.1",
    port: Port = 8000,
    workers: Workers = 1,
    trees: TreeOptions = None,
    origins: Origins = None,
    names: HostNames = None,
) -> None:
    """The lookup service and its page.

    Example: guesstree serve --port 8080
    """
    with needs_extra("serve", "guesstree serve"):
        from guesstree.web import server

    server.serve(host, port, workers, trees or (), origins or (), names or (), _announce)


def site(
    out: Out, trees: TreeOptions = None, runtime: Runtime = None, no_built_in: NoBuiltIn = False
) -> None:
    """Write the page and the whole solver as static files, which need no service.

    They work on any static host and under any path, and offline after the first visit. The solver
    runs in the browser on Pyodide and numpy, which are fetched once, through npm and pip.

    Example: guesstree site --out site
    """
    from guesstree.web.site import write_site

    sizes = write_site(out, trees or (), runtime, not no_built_in, note)
    show_written(out, f"{counted(len(sizes), 'file')}, {sum(sizes) / MEGABYTE:.1f} MB.")
    print("Copy it to any static host. Working offline, and installing it, need HTTPS.")


def _announce(address: str) -> None:
    print(f"Serving on {address} (Ctrl-C stops it).", flush=True)
