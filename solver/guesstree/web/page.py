"""Read the page's files, which the service and the static site both send."""

from pathlib import Path

FOLDER = Path(__file__).with_name("static")
#: The media types are not from `mimetypes`, which on some systems calls a script plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
#: The page loads nothing from another host, and runs nothing that is written into it.
POLICY = "default-src 'self'; base-uri 'none'"


def page_files() -> dict[str, bytes]:
    return {
        file.name: file.read_bytes() for file in sorted(FOLDER.iterdir()) if file.suffix in TYPES
    }
