"""A static host on loopback, with the site in a subfolder. It can misbehave as real ones do."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUBFOLDER = "/any/path/"


class Host(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        #: The paths that were asked for, from the site's folder.
        self.asked = []
        self.redirects_index = False
        #: Tests of a path: whether it gets a 404, and whether it gets no answer for now.
        self.lacks = self.stalls = lambda _: False
        self.released = threading.Event()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0].removeprefix(SUBFOLDER)
        host.asked.append(path or "index.html")
        if host.stalls(path):
            host.released.wait()
        with suppress(ConnectionError):
            if host.lacks(path) or not self.path.startswith(SUBFOLDER):
                self.send_error(404)
            elif host.redirects_index and path == "index.html":
                self.send_response(308)
                self.send_header("Location", SUBFOLDER)
                self.end_headers()
            else:
                self.directory, self.path = str(host.folder), f"/{path}"
                del self.headers["If-Modified-Since"]  # two versions may be written in one second
                super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
