"""`serve`: the site from memory, on loopback, read again whenever a source is saved."""

import json
import os
import re
import threading
import time
import uuid
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import watchfiles

from bayes_site import assets, cache
from bayes_site.errors import BuildError
from bayes_site.publishing import offline, progress, trials
from bayes_site.publishing.media_types import content_type
from bayes_site.publishing.publication import LazyPublication
from bayes_site.reading.folder import find_pages
from bayes_site.rendering.content import Reader

PREFIX = ".preview/"
"""No page's name starts with a dot."""

_HTML = content_type("index.html")
_EMPTY_PAGE = (
    b'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title></head></html>'
)


class Preview:
    """The last good site, and what is wrong with the sources now."""

    def __init__(self, folder: Path, found: assets.Assets, *, drafts: bool = False) -> None:
        self.reader = Reader(folder, drafts=drafts)
        self.notices: list[str] = []
        self.assets = found
        self.core = cache.core_digest()
        self.draft: LazyPublication | None = None
        self.status = {"version": "", "error": ""}

    def refresh(self, *, with_assets: bool = False) -> None:
        started = time.perf_counter()
        try:
            self.assets = assets.collect() if with_assets else self.assets
            content = self.reader.read()
            if content.code.kinds:
                self._check_core()
            for each in content.by_code():
                trials.try_here(each)
            self.draft = LazyPublication(content, self.assets, print)
        except (BuildError, OSError) as error:
            self._fail(error)
        else:
            for notice in (notice for notice in content.notices if notice not in self.notices):
                print(notice)
            self.notices = content.notices
            self.status = {"version": uuid.uuid4().hex, "error": ""}
            print(f"Read {progress.counts(content)} in {time.perf_counter() - started:.2f} s.")

    def get(self, path: str) -> tuple[HTTPStatus, str, bytes]:
        """The status, the type and the bytes for a path from the site's root."""
        # The version first: a page may be newer than the version that it carries, but never older.
        version, draft = self.status["version"], self.draft
        if path == f"{PREFIX}status":
            return HTTPStatus.OK, "application/json", json.dumps(self.status).encode()
        if path == f"{PREFIX}reload.js":
            return HTTPStatus.OK, content_type(path), (assets.TEMPLATE / "serve" / "reload.js").read_bytes()
        if (
            path.rpartition("/")[2] == offline.LIST
        ):  # Asked by a built site that was once saved from this port.
            return HTTPStatus.OK, content_type(path), offline.WITHDRAWN
        status, data = HTTPStatus.INTERNAL_SERVER_ERROR, None
        try:
            if draft and path in draft.deferred:
                self._check_core()
            if draft and (data := draft.file(path)) is not None:
                status = HTTPStatus.OK
            elif draft:
                status, data = HTTPStatus.NOT_FOUND, draft.file("404.html")
        except BuildError as error:
            self._fail(error)
        kind = content_type(path)
        if status == HTTPStatus.OK and kind != _HTML:
            return status, kind, data or b""
        script = f'<script type="module" src="/{PREFIX}reload.js?{version}"></script>'.encode()
        # Ahead of the page's own scripts, so that it is the first to hear of an unload.
        page = re.sub(rb"(?=<script|</head>|\Z)", script, data or _EMPTY_PAGE, count=1)
        return status, _HTML, page

    def is_page(self, path: str) -> bool:
        return bool(self.draft and self.draft.is_page(path))

    def _check_core(self) -> None:
        """The core's old code is still loaded, and its answers must not be cached as the new code's."""
        if cache.core_digest() != self.core:
            raise BuildError("The code in bayes_core has changed. Stop the preview and start it again.")

    def _fail(self, error: Exception) -> None:
        self.status = {**self.status, "error": str(error)}
        print(error)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "_Server"

    def do_GET(self) -> None:
        # A site elsewhere could otherwise point its own name at this machine and read the drafts.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview at 127.0.0.1 or localhost")
            return
        address, mark, query = self.path.partition("?")
        path, preview = unquote(address).lstrip("/"), self.server.preview
        if preview.is_page(f"{path}/index.html"):
            self._send(HTTPStatus.FOUND, {"Location": f"/{quote(path)}/{mark}{query}"}, b"")
            return
        status, kind, data = preview.get(f"{path}index.html" if address.endswith("/") else path)
        hashed = status == HTTPStatus.OK and path.startswith("assets/") and kind != _HTML
        headers = {
            "Content-Type": kind,
            "Cache-Control": "max-age=86400, immutable" if hashed else "no-cache",
        }
        self._send(status, headers, data)

    do_HEAD = do_GET

    def handle(self) -> None:
        with suppress(ConnectionError):  # A refresh drops the downloads in flight.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send(self, status: HTTPStatus, headers: dict[str, str], data: bytes) -> None:
        self.send_response(status)
        for header in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would share a busy port.
    request_queue_size = 64
    preview: Preview


def serve(folder: Path, port: int, *, drafts: bool) -> None:
    find_pages(folder)
    try:
        server = _Server(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise BuildError(
            f"Port {port} is busy or closed to you ({error.strerror}). "
            "Stop the other preview, or choose another port with --port."
        ) from None
    with server:
        with progress.listeners() as (step, _):
            server.preview = preview = Preview(folder, assets.collect(step), drafts=drafts)
        # The first, empty batch comes once the watcher runs, so that no save is missed.
        batches = watchfiles.watch(
            folder, assets.TEMPLATE, step=25, debounce=300, rust_timeout=100, yield_on_timeout=True
        )
        next(batches)
        preview.refresh()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving {folder} at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)")
        with suppress(KeyboardInterrupt):
            for changes in filter(None, batches):
                ours = any(Path(path).is_relative_to(assets.TEMPLATE) for _, path in changes)
                preview.refresh(with_assets=ours)
        server.shutdown()
