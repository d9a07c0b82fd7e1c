"""The page's files, which the service and the static site both send."""

from pathlib import Path

FOLDER = Path(__file__).with_name("static")
#: The page loads nothing from another host, and runs nothing that is written into it.
POLICY = "default-src 'self'; base-uri 'none'"
