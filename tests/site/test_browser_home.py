"""A site built without SITE_URL, and served from a folder that the build knew nothing of."""

from functools import partial
from pathlib import Path

import nbformat
import pytest
from browsing import Handler, serving
from playwright.sync_api import expect
from project import Project, passes

pytest_plugins = ["browsing"]


class Host(Handler):
    """As most hosts do, it answers with the site's own page for an address that it lacks."""

    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.send_header("Connection", "close")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(Path(self.directory, "404.html").read_bytes())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    project.write("docs/index.md", "# Start\n\n<!--install-->\n")
    project.write("docs/course/01-one.md", "# 1. One\n\nGo to [the start](../index.md).\n")
    passes(project.build(SITE_URL=""))
    with serving(partial(Host, directory=project.root / "site")) as server:
        yield server


@pytest.fixture
def home(server):
    return server.home


def test_the_install_line_names_the_wheel_where_it_is(visit, home):
    page = visit("index.html", permissions=["clipboard-read", "clipboard-write"]).page
    expect(page.locator("article pre > code")).to_contain_text(f"@ {home}assets/lincore-")
    page.locator("article [data-md-type=copy]").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f'pip install "lincore[course] @ {home}')
    assert page.request.get(copied.split()[-1].rstrip('"')).body().startswith(b"PK")


def test_a_downloaded_notebook_leads_back_to_the_site(visit, home):
    page = visit("course/01-one/").page
    with page.expect_download() as download:
        page.locator(".notebook a").click()
    assert download.value.suggested_filename == "01-one.ipynb"
    cells = nbformat.read(download.value.path(), as_version=4).cells
    everything = "\n".join(cell.source for cell in cells)
    assert f"[the start]({home})" in everything and f"@ {home}assets/lincore-" in everything
    assert everything.count("127.0.0.1") == everything.count(home)


def test_a_missing_page_needs_no_missing_file_and_leads_to_the_start(visit, home):
    page = visit("course/no/such-page/").page
    expect(page.get_by_role("heading")).to_have_text("Page not found")
    assert page.locator("link[href], [src]").count() == 0
    expect(page.get_by_role("link")).to_have_attribute("href", home)
