"""Turn a page's blocks into jobs, and compare what they gave with what the page shows."""

from collections.abc import Iterator, Mapping

import exercises
import prose
import records
import syntax
import tex
from jobs import Drawing, Job, Record, Result
from page import Block, Mark, Page
from problems import Problem

Results = Mapping[Job, Result]


def job(block: Block) -> Job:
    expressions = [mark.argument for mark in block.marks_of("=")]
    for mark in block.marks_of("answer"):
        expressions += exercises.answer(mark).expressions
    names = [syntax.figure_parts(mark)[0] for mark in block.marks_of("figure")]
    return Job(block.fence.code, tuple(expressions), tuple(names), block.cell)


def jobs(page: Page) -> dict[Job, str]:
    return {job(block): f"{page.path}:{page.line(block.fence.start)}" for block in page.blocks}


def finished(page: Page, results: Results) -> list[tuple[Block, Result]]:
    """The blocks that ran to their end, with their results."""
    pairs = [(block, results[job(block)]) for block in page.blocks]
    return [(block, result) for block, result in pairs if not result.error]


def drawings(page: Page, results: Results) -> dict[Mark, Drawing]:
    return {
        mark: drawing
        for block, result in finished(page, results)
        for mark, drawing in zip(block.marks_of("figure"), result.drawings, strict=False)
    }


def check_page(page: Page, results: Results, committed: dict[str, Record]) -> Iterator[Problem]:
    """Everything that can be checked before the page is rendered."""
    yield from syntax.check(page)
    yield from exercises.check(page)
    yield from tex.check(page)
    yield from check_blocks(page, results)
    yield from prose.check(page, _values(page, results))
    yield from check_figures(page, results, committed)


def check_readme(page: Page, results: Results) -> Iterator[Problem]:
    """The README is not rendered by the build, and its numbers need no marks."""
    yield from syntax.check(page)
    yield from check_blocks(page, results)
    yield from prose.check(page, _values(page, results), unmarked=False)


def check_blocks(page: Page, results: Results) -> Iterator[Problem]:
    for block in page.blocks:
        result = results[job(block)]
        line = page.line(block.fence.start)
        shown = block.output.code if block.output else ""
        if result.error and page.is_lab:
            summary, expected = f"the cell at line {line} fails", "no error or warning"
            yield Problem(page.path, line + result.error_line, summary, expected, result.error)
            return  # The rest never ran.
        elif result.error:
            summary = f"the block at line {line} fails when pasted into a new ipython"
            expected = "it to run alone, with no error or warning"
            yield Problem(page.path, line + result.error_line, summary, expected, result.error)
        elif result.output != shown:
            # Differences in white space alone would be invisible unless quoted.
            quote = repr if result.output.split() == shown.split() else str.rstrip
            summary = f"the block at line {line} prints something else: {records.ACCEPT}"
            expected, found = (quote(text) or "no output" for text in (shown, result.output))
            yield page.problem((block.output or block.fence).start, summary, expected, found)


def check_figures(page: Page, results: Results, committed: dict[str, Record]) -> Iterator[Problem]:
    for block, result in finished(page, results):
        marks, shown = block.marks_of("figure"), len(result.drawings)
        if len(marks) < shown:
            expected = f"<!--figure name: alt text--> after the block, for each of its {shown}"
            summary = "a figure lacks alt text"
            yield page.problem(block.fence.start, summary, expected, f"{len(marks)} marks")
        for mark in marks[shown:]:
            summary = "a figure mark has no figure"
            yield page.problem(mark.start, summary, "one mark a figure", f"{shown} figures shown")
    for mark, drawing in drawings(page, results).items():
        name, line = syntax.figure_parts(mark)[0], page.line(mark.start)
        yield from records.check(page.path, line, name, committed.get(name), drawing.record)
    for name in committed.keys() - figure_names(page):
        summary = f"figure {name} has gone: {records.ACCEPT}"
        yield page.problem(0, summary, f"<!--figure {name}: ...-->", "only its record")


def figure_names(page: Page) -> list[str]:
    return [syntax.figure_parts(mark)[0] for mark in page.marks if mark.kind == "figure"]


def _values(page: Page, results: Results) -> dict[Mark, prose.Values]:
    return {
        mark: result.values[mark.argument]
        for block, result in finished(page, results)
        for mark in block.marks_of("=")
    }
