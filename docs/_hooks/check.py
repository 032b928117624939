"""The MkDocs hook that runs every block, renders what it gave, and fails on any difference."""

import logging
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as SitePage

import accept
import examples
import exercises
import html_checks
import labs
import links
import preview
import records
import runner
import tex
import verify
from jobs import Job
from page import Page, parse
from problems import Problem, report
from render import Rendered, render

log = logging.getLogger("mkdocs.hooks.check")


@dataclass
class Build:
    """What one build knows so far. Pages are keyed by their path under docs/."""

    pages: dict[str, Page] = field(default_factory=dict)
    rendered: dict[str, Rendered] = field(default_factory=dict)
    site_pages: dict[str, SitePage] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


build = Build()


def on_config(config: MkDocsConfig) -> None:
    global build
    build = Build()
    # MkDocs takes this folder off the path again, but each block's process imports from it.
    sys.path.append(str(Path(__file__).parent))


@event_priority(-50)  # After the hooks that generate pages, whose blocks are checked as well.
def on_files(files: Files, config: MkDocsConfig) -> None:
    docs = Path(config.docs_dir)
    sources = {
        file.src_uri: file
        for file in files.documentation_pages()
        if preview.is_selected(file.src_uri)
    }
    pages = {uri: parse(f"{docs.name}/{uri}", file.content_string) for uri, file in sources.items()}
    readme_path = docs.parent / "README.md"
    has_readme = readme_path.exists() and preview.is_selected("README.md")
    readme = parse("README.md", readme_path.read_text(encoding="utf-8") if has_readme else "")

    jobs: dict[Job, str] = {}
    for page in [*pages.values(), readme]:
        jobs |= {labs.job(page, config): page.path} if page.is_lab else verify.jobs(page)
    results = runner.run_all(jobs, config)
    results |= labs.cell_results(results)
    accepting = bool(os.environ.get("LINCORE_ACCEPT"))

    if accepting:
        readme = accept.outputs(readme, results, readme_path)
    build.problems += verify.check_readme(readme, results)
    build.problems += links.check_readme(readme, docs.parent)
    for uri, page in pages.items():
        record_path = records.path_for(docs, uri)
        if accepting:
            accept.figures(page, results, record_path)
            if not sources[uri].generated_by:
                page = accept.outputs(page, results, docs / uri)
        build.pages[uri] = page
        build.rendered[uri] = rendered = render(page, results, sources[uri], files)
        build.problems += verify.check_page(page, results, records.read(record_path))
        build.problems += rendered.problems
        for path, content in rendered.assets.items():
            files.append(File.generated(config, path, content=content))
    if not preview.selection():
        if accepting:
            accept.remove_orphans(docs, files.src_uris)
        build.problems += records.check_orphans(docs, files.src_uris)


@event_priority(100)  # Other hooks then see Markdown with no marks in it.
def on_page_markdown(markdown: str, page: SitePage, config: MkDocsConfig, files: Files) -> str:
    rendered = build.rendered.get(page.file.src_uri)
    return rendered.markdown if rendered else markdown


def on_page_content(html: str, page: SitePage, config: MkDocsConfig, files: Files) -> str:
    build.site_pages[page.file.src_uri] = page
    tex.typeset_contents(page.toc.items)
    # A signature or a listing from mkdocstrings is the library's source too.
    html = html.replace(" doc-signature ", " doc-signature source ")
    return exercises.add_anchors(tex.typeset(html))


@event_priority(100)
def on_post_page(output: str, page: SitePage, config: MkDocsConfig) -> str:
    rendered = build.rendered.get(page.file.src_uri)
    return rendered.fill(output) if rendered else output


@event_priority(-100)  # Last, so that a failed build can still be looked at.
def on_post_build(config: MkDocsConfig) -> None:
    site = links.Site(Path(config.site_dir))
    shown: list[examples.Example] = []
    for uri, page in build.pages.items():
        site_page = build.site_pages[uri]
        content = site_page.content or ""
        build.problems += html_checks.check(page, build.rendered[uri].markdown, content)
        shown += examples.find(page, content)
        for certain, problem in site.check(page, site_page.file.dest_uri, content):
            if preview.selection() and not certain:
                log.info(f"Not counted, since only one page is built: {problem}")
            else:
                build.problems.append(problem)
        if preview.selection():
            log.info(f"Rendered {site_page.file.abs_dest_path}")
    if shown:
        build.problems += examples.check(shown, runner.run_all(examples.jobs(shown), config))
    if build.problems:
        raise PluginError(report(build.problems))  # Unlike a warning, this survives --quiet.
