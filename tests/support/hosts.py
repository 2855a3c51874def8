"""A static host on the loopback address that can be slow, strict or broken.

    with Host(folder, prefix="/course/", faults={"assets/python.*": "cut"}) as host:
        page.goto(host.url + "update-beliefs/")
        host.faults.clear()  # Any option may be changed while it runs.

Patterns are `fnmatch` patterns over paths from the site's root.
"""

import gzip
import hashlib
import re
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from tests.support.sites import ROOT

# The one that the docs tell a host to send.
STRICT_POLICY = re.search("Content-Security-Policy: (.+)", (ROOT / "docs/hosting.md").read_text("utf-8"))[1]
IMMUTABLE = "max-age=31536000, immutable"
BLOCK_PAGE = b"<!doctype html><title>Blocked</title><h1>This network does not allow that file.</h1>"

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
COMPRESSIBLE = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".txt", ".wasm"}

FAULTS = {
    "missing": "404",
    "blocked": "200, with a filter's HTML page",
    "redirected": "302, to a filter's HTML page",
    "cut": "the connection closes half-way through",
    "short": "half of the file, as after a broken upload",
    "damaged": "the right length, with the second half zeroed",
    "stalled": "half of the file and then silence",
    "silent": "no reply at all",
}


@dataclass
class Request:
    path: str
    status: int = 0
    sent: int = 0  # bytes of the body, so far
    time: float = field(default_factory=time.monotonic)


@dataclass
class Host:
    site: Path | Mapping[str, bytes]  # a folder, or files by path; assign another to deploy it
    prefix: str = "/"  # the sub-path, with a slash at each end
    gzip: bool = False  # compress text and wasm, as most hosts do
    cache_control: str | None = None  # for every file; an ETag is always sent
    asset_cache_control: str | None = None  # for assets/, in place of the above
    policy: str | None = None  # a Content-Security-Policy header
    headers: dict[str, str] = field(default_factory=dict)
    hide_underscores: bool = False  # 404 for names that start with _ or .
    blocked_suffixes: tuple[str, ...] = ()  # 403 for these, such as ".zip"
    types: dict[str, str] = field(default_factory=dict)  # content types by suffix, over the usual
    faults: dict[str, str] = field(default_factory=dict)  # pattern: one of FAULTS
    bits_per_second: float | None = None  # shared by all connections
    latency: float = 0  # seconds before each reply
    rewrite: Callable[[str, bytes], bytes] | None = None  # from a file's path and bytes to what is sent
    port: int = 0  # once chosen it is kept, so a host that is entered again has the same origin
    log: list[Request] = field(default_factory=list)

    def __enter__(self):
        self.closing = threading.Event()
        self._line = threading.Lock()
        self._line_free_at = 0.0
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self.port = self._server.server_port
        self._server.closing = self.closing
        self._server.host = self
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def url(self):
        """The site's root, with a final slash."""
        return f"http://127.0.0.1:{self.port}{self.prefix}"

    def sent(self, pattern="*"):
        """The bytes sent so far for paths that match."""
        return sum(request.sent for request in self.log if fnmatchcase(request.path, pattern))

    def read(self, path):
        if isinstance(self.site, Mapping):
            return self.site.get(path)
        root = Path(self.site).resolve()
        file = (root / path).resolve()
        return file.read_bytes() if file.is_relative_to(root) and file.is_file() else None

    def wait_for_line(self, size):
        if not self.bits_per_second:
            return
        with self._line:
            # A little credit makes up for oversleeping, which would lower the rate.
            start = max(self._line_free_at, time.monotonic() - 0.01)
            done = self._line_free_at = start + 8 * size / self.bits_per_second
        self.closing.wait(max(0, done - time.monotonic()))


@lru_cache(maxsize=256)
def _compress(body):
    return gzip.compress(body, 6)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def handle(self):
        with suppress(ConnectionError):  # Browsers hang up whenever they like.
            super().handle()

    def do_GET(self):
        host = self.server.host
        if self.server.closing.is_set():  # A connection that was kept alive ends with its server.
            return self.hang()
        address = urlsplit(self.path)
        full_path = unquote(address.path)
        path = full_path.removeprefix(host.prefix)
        if full_path.endswith("/"):
            path += "index.html"
        self.entry = Request(path)
        host.log.append(self.entry)
        host.closing.wait(host.latency)

        fault = next(
            (kind for pattern, kind in host.faults.copy().items() if fnmatchcase(path, pattern)), None
        )
        assert fault is None or fault in FAULTS, f"unknown fault {fault}"
        file = PurePosixPath(path)
        hidden = host.hide_underscores and any(part[0] in "_." for part in file.parts)
        if fault == "silent":
            return self.hang()
        if address.query == "filtered":
            return self.reply(200, BLOCK_PAGE)
        if fault == "redirected":
            return self.reply(302, b"", {"Location": "/?filtered"})
        if fault == "missing" or hidden or not full_path.startswith(host.prefix):
            return self.reply(404, b"Not found")
        if file.suffix in host.blocked_suffixes:
            return self.reply(403, BLOCK_PAGE)
        if (body := host.read(path)) is not None:
            return self.send_file(file.suffix, body, fault)
        if host.read(f"{path}/index.html") is not None:
            return self.reply(301, b"", {"Location": address._replace(path=f"{address.path}/").geturl()})
        return self.reply(404, b"Not found")

    def send_file(self, suffix, body, fault):
        host = self.server.host
        if host.rewrite:
            body = host.rewrite(self.entry.path, body)
        half = len(body) // 2
        if fault == "blocked":
            suffix, body = ".html", BLOCK_PAGE
        elif fault == "short":
            body = body[:half]
        elif fault == "damaged":
            body = body[:half].ljust(len(body), b"\0")
        is_asset = self.entry.path.startswith("assets/")
        headers = {
            "Content-Type": (TYPES | host.types).get(suffix, "application/octet-stream"),
            "ETag": f'"{hashlib.sha1(body).hexdigest()}"',
            "Cache-Control": (is_asset and host.asset_cache_control) or host.cache_control,
            "Content-Security-Policy": host.policy,
            **host.headers,
        }
        if self.headers["If-None-Match"] == headers["ETag"] and not fault:
            return self.reply(304, b"", headers)
        if host.gzip and suffix in COMPRESSIBLE and "gzip" in self.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            body = _compress(body)
        return self.reply(200, body, headers, fault)

    def reply(self, status, body, headers=None, fault=None):
        host = self.server.host
        self.entry.status = status
        self.send_response(status)
        for name, value in (headers or {"Content-Type": TYPES[".html"]}).items():
            if value:
                self.send_header(name, value)
        if status != 304:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault in ("cut", "stalled"):
            body = body[: len(body) // 2]
            self.close_connection = True
        step = 4096 if host.bits_per_second else 1 << 18
        for start in range(0, len(body), step):
            packet = body[start : start + step]
            host.wait_for_line(len(packet))
            self.entry.sent += len(packet)
            self.wfile.write(packet)
        if fault == "stalled":
            self.hang()

    def hang(self):
        self.close_connection = True
        self.server.closing.wait()
