"""Fixtures for the browser tests: Chromium, and the built site served from a sub-path.

LINCORE_SITE names another built site than site/. With LINCORE_REQUIRE_BROWSER set, what would
be skipped for want of Chromium or of a built site fails.

PYTEST_DONT_REWRITE: the tests import this module before pytest loads it as a plugin.
"""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright
from project import DOCS, SITE

from docs._hooks.read.exercises import tutor_notes
from docs._hooks.read.page import parse

PREFIX = "/some/course/"
BLOCKS = f"(await import('{PREFIX}assets/run/blocks.js')).blocks"  # For a script in the page.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
# No other host can be reached, by a page or by the browser itself.
ARGUMENTS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE = 180_000  # Milliseconds. Only a failure waits so long, and a busy machine is not one.
expect.set_options(timeout=PATIENCE)


def pages(containing=""):
    """The built pages whose HTML has this text; else the home page, so that no test is skipped."""
    found = [
        file.relative_to(SITE).as_posix()
        for file in sorted(SITE.rglob("index.html"))
        if containing in file.read_text("utf-8")
    ]
    return found or ["index.html"]


def source(path):
    """The Markdown file that a built page came from, if it is not generated."""
    folder = Path(path).parent
    files = [DOCS / folder / "index.md", DOCS / f"{folder}.md"]
    return next((file for file in files if file.exists()), None)


def blocks(path):
    """The Python blocks that a built page shows of its Markdown file, if it has one."""
    page = parse(path, source(path).read_text("utf-8") if source(path) else "")
    notes = tutor_notes(page)
    return [block for block in page.blocks if not any(note.holds(block.fence) for note in notes)]


def unavailable(reason):
    if os.environ.get("LINCORE_REQUIRE_BROWSER"):
        pytest.fail(f"The browser tests are required, but {reason}")
    pytest.skip(f"The browser tests did not run: {reason}")


def needs_program(name):
    if not shutil.which(name):
        unavailable(f"{name} was not found. See .ci/run for Debian's packages.")


def needs_runtime():
    if not (SITE / "assets/runtime").exists():
        unavailable("the site was built without Pyodide, which needs Node.js.")


# Playwright holds an event loop while it runs, so it must not outlive its own tests.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        found = map(shutil.which, [*PROGRAMS, playwright.chromium.executable_path])
        if not (program := next(filter(None, found), None)):
            unavailable("no Chromium was found. Run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=program, args=ARGUMENTS)
        yield browser
        browser.close()


def profile(chromium, **options):
    """A new context. Playwright's own would give up on a busy machine, after 30 seconds."""
    context = chromium.new_context(**options)
    context.set_default_timeout(PATIENCE)
    return context


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # One connection and thread then serve many files.
    disable_nagle_algorithm = True

    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(path.removeprefix(PREFIX) if inside else "outside-the-site")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # So the tests see every fetch.
        super().end_headers()

    def log_request(self, code="-", size="-"):
        self.server.served.append((int(code), self.path, Path(self.translate_path(self.path))))

    def log_message(self, *args):
        pass


@contextmanager
def serving(handler):
    """A server, with the site's address as `home`, and what it has sent as `served`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.served, server.home = [], f"http://127.0.0.1:{server.server_port}{PREFIX}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def server():
    if not SITE.exists():
        unavailable("the site is not built. Run `make site`.")
    with serving(partial(Handler, directory=SITE)) as server:
        yield server


@pytest.fixture
def visit(chromium, server):
    """Open a page in a new profile, noting its errors and any request to another host."""
    origin = f"http://127.0.0.1:{server.server_port}/"
    contexts = []

    def open_page(path, width=1280, **options):
        context = profile(chromium, viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        server.served = []
        seen = SimpleNamespace(page=context.new_page(), errors=[], outside=[], served=server.served)

        def note(request):
            if not request.url.removeprefix("blob:").startswith(origin):
                seen.outside.append(request.url)

        context.on("request", note)
        seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
        seen.page.on("console", lambda line: line.type == "error" and seen.errors.append(line.text))
        seen.page.goto(server.home + path.removesuffix("index.html"))
        return seen

    yield open_page
    for context in contexts:
        context.unroute_all(behavior="ignoreErrors")
        context.close()


def unfold(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
