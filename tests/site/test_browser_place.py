"""A reader's work across reloads, tabs and editions, on a small site that has no Python to run."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import BLOCKS, PREFIX, Handler, serving
from playwright.sync_api import expect
from project import DOCS, Project, passes

from docs._hooks.handouts import reprint

pytest_plugins = ["browsing"]

PARTS = """
    ??? hint "Hint"
        Think.

    ??? solution "Solution"
{}
    ??? tutor "1 minute"
        **Marks (1).** 1 for it.
"""
BOXES = """\
        ```python
        x = 12
        ```

        <!--answer the dozen
        x
        x + 1 :: that is a baker's
        -->

        <!--answer the gross
        x * x
        -->
"""
TALK = PARTS.format("        Agree.\n")
ONE = f"""# 1. One

## Adding

```python
first = 1
```

## Exercises

!!! exercise "1.1 Counting $n$ & *eggs* (pencil)"
    Count.
{PARTS.format(BOXES)}
!!! exercise "1.2 Talking (discussion)"
    Discuss.
{TALK}
## The end
"""
START = """# Start

<div class="chapters" markdown>

1. [One](course/01-one.md) The first.
4. [Four](course/04-four.md) The last.

</div>
"""
SOFTMAX = reprint.find("4.5", DOCS)
KEY = f"lincore:{PREFIX}:"
# As readers' browsers hold it. Every later release must open this, so never edit it.
FORMAT_1 = {
    "exercise-1-1:answer:the dozen": (
        '{"format":1,"slot":"answer:1","at":1798914000000,"text":"12","checked":true}'
    ),
    "exercise-1-1:answer:the gross": (
        '{"format":1,"slot":"answer:2","at":1798914001000,"text":"14","checked":false}'
    ),
    "exercise-1-2:tick": '{"format":1,"slot":"tick","at":1798914002000,"text":"done"}',
    "/course/01-one/:block:7d56f9e": (
        '{"format":1,"slot":"block:adding:1","at":1798914003000,"text":"first = 2"}'
    ),
    "exercise-4-5:task:softmax": (
        '{"format":1,"slot":"task","at":1798913000000,"text":"mine = 1",'
        '"verdict":"right","message":"Right.","edition":"0123456789ab"}'
    ),
}
MARKUP = '<img src="x" onerror="document.title = 1"> & <b>'
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError") } })"""
FILL = """() => { for (let size = 2 ** 23, n = 0; size >= 1; )
    try { localStorage.setItem(n, "x".repeat(size)); n++ } catch { size /= 2 } }"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The later edition is served from the same address, while `server.edition` names it."""
    project = Project(tmp_path_factory.mktemp("first"))
    project.write("docs/index.md", START)
    project.write("docs/course/01-one.md", ONE)
    project.write(
        "docs/course/04-four.md", f"# 4. Four\n\n{SOFTMAX.chapter.source(SOFTMAX.exercise)}\n"
    )
    project.write("docs/course/your-library.md", "# The list\n")
    passes(project.build())
    later = project.copy(tmp_path_factory.mktemp("later"))
    later.replace("docs/course/01-one.md", "x * x", "x * x + 1")
    later.replace("docs/course/01-one.md", "the dozen", "a dozen")
    later.replace("docs/course/01-one.md", "## Adding\n", "## Adding\n\n```python\nnew = 0\n```\n")
    checker = "lincore/exercises/_verdicts.py"
    later.write(checker, later.read(checker) + "STRICTER = True\n")
    passes(later.build())

    class Edition(Handler):
        def translate_path(self, path):
            self.directory = server.sites[server.edition]
            return super().translate_path(path)

    with serving(Edition) as server:
        server.sites = {"first": project.root / "site", "later": later.root / "site"}
        yield server


@pytest.fixture
def page(visit, server):
    server.edition = "first"
    seen = visit("course/01-one/")
    seen.page.on("dialog", lambda dialog: dialog.accept())
    yield seen.page
    assert [error for error in seen.errors if "404" not in error] == seen.outside == []
    assert all("fonts" in path for status, path, _ in seen.served if status == 404)  # Not built.
    assert [path for _, path, _ in seen.served if "?" in path or "/runtime/" in path] == []


def go(page, path):
    page.goto(page.url.partition(PREFIX)[0] + PREFIX + path)


def box(page, n):
    return page.locator("form.answer input").nth(n)


def answer(page, n, text):
    box(page, n).fill(text)
    box(page, n).press("Enter")


def boxes(page):
    script = "forms => forms.map(form => [form[0].value, form.dataset.verdict ?? ''])"
    return page.locator("form.answer").evaluate_all(script)


def write(page, text):
    page.evaluate(f"async text => {{ {BLOCKS}[0].code = text }}", text)


def code(page, n=0):
    return page.locator(".runnable pre > code").nth(n)


def pass_task(page, message="Right."):
    """As a run ends when the checker is content."""
    write(page, "mine = 1")
    detail = {"code": "mine = 1", "value": ["right", message]}
    script = "(task, detail) => task.dispatchEvent(new CustomEvent('runnable:finish', { detail }))"
    page.locator(".task").evaluate(script, detail)


def stored(page):
    found = page.evaluate("({ ...localStorage })")
    return {key.removeprefix(KEY): found[key] for key in found if key.startswith(KEY)}


def store(page, records):
    page.evaluate("all => Object.assign(localStorage, all)", {KEY + k: records[k] for k in records})
    page.reload()


def tallies(page, expected):
    go(page, "")
    expect(page.locator(".chapters .progress")).to_have_text(expected)


def test_exercises_are_in_the_contents_and_ticked_when_done(page):
    links = page.locator(".md-sidebar--secondary a")
    titles = ["Adding", "Exercises", "1.1 Counting n & eggs", "1.2 Talking", "The end"]
    expect(links).to_have_text(titles)
    assert links.nth(2).locator("math").count() == 1
    links.nth(3).click()
    assert page.url.endswith("#exercise-1-2")
    done = page.locator(".md-sidebar--secondary a[data-done]")
    answer(page, 0, "12")
    assert done.count() == 0
    answer(page, 1, "144")
    expect(done).to_contain_text(["1.1"])


def test_work_outlasts_a_reload_as_text_and_can_be_cleared(page):
    assert stored(page) == {}
    answer(page, 0, "13")
    box(page, 1).fill(MARKUP)
    page.get_by_label("I have done this one").check()
    write(page, MARKUP)
    before = stored(page)
    go(page, "course/01-one/index.html")
    assert boxes(page) == [["13", "wrong"], [MARKUP, ""]] and stored(page) == before
    expect(page.locator("form.answer output").first).to_contain_text("baker's")
    expect(page.get_by_label("I have done this one")).to_be_checked()
    expect(code(page)).to_have_text(MARKUP)
    assert page.locator("article img, article b").count() == 0
    assert Axe().run(page, "article").violations_count == 0

    page.get_by_role("button", name="Reset").first.click()
    expect(code(page)).to_have_text("first = 1")
    assert len(stored(page)) == 3
    page.get_by_role("button", name="Clear this page's work").click()
    assert boxes(page) == [["", ""], ["", ""]] and stored(page) == {}


def test_the_start_page_says_what_is_done_and_where_to_go_on(page):
    answer(page, 0, "12")
    answer(page, 1, "144")
    tallies(page, ["1 of 2 exercises done"])
    page.get_by_role("link", name="Go on with exercise 1.2").click()
    page.get_by_label("I have done this one").check()
    tallies(page, ["2 of 2 exercises done"])
    page.get_by_role("link", name="Go on with chapter 4").click()
    page.wait_for_url("**/04-four/")
    pass_task(page)
    tallies(page, ["2 of 2 exercises done", "1 of 1 exercises done"])
    assert page.locator(".go-on").count() == 0

    page.evaluate("localStorage['lincore:/another/:exercise-1-1:tick'] = 'theirs'")
    page.get_by_role("button", name="Clear all my work").click()
    expect(page.locator(".progress")).to_have_count(0)
    assert stored(page) == {} and "theirs" in page.evaluate("Object.values(localStorage)")


def test_an_exercise_that_was_passed_over_comes_before_the_next_chapter(page):
    page.get_by_label("I have done this one").check()
    tallies(page, ["1 of 2 exercises done"])
    expect(page.locator(".go-on")).to_have_text("Go on with exercise 1.1")


def test_a_tasks_verdict_is_kept_until_its_code_changes(page):
    go(page, "course/04-four/")
    pass_task(page, MARKUP)
    page.reload()
    expect(page.locator(".task[data-verdict=right] > output")).to_have_text(MARKUP)
    write(page, "mine = 2")
    page.reload()
    expect(code(page)).to_have_text("mine = 2")
    assert not page.locator(".task").get_attribute("data-verdict")


def test_a_later_edition_finds_the_work_and_judges_it_afresh(page, server):
    answer(page, 0, "12")
    answer(page, 1, "144")
    write(page, "first = 2")
    go(page, "course/04-four/")
    pass_task(page)
    before, server.edition = stored(page), "later"
    page.reload()
    expect(code(page)).to_have_text("mine = 1")
    expect(page.locator(".task [role=status]")).to_contain_text("earlier edition")
    assert not page.locator(".task").get_attribute("data-verdict")
    tallies(page, ["0 of 2 exercises done", "0 of 1 exercises done"])
    go(page, "course/01-one/")
    assert boxes(page) == [["12", "right"], ["144", "wrong"]]
    expect(code(page, 0)).to_have_text("new = 0")
    expect(code(page, 1)).to_have_text("first = 2")
    assert stored(page) == before
    box(page, 0).fill("")
    page.reload()
    assert boxes(page)[0] == ["", ""]


def test_the_first_format_opens(page):
    store(page, FORMAT_1)
    assert boxes(page) == [["12", "right"], ["14", ""]]
    expect(page.get_by_label("I have done this one")).to_be_checked()
    expect(code(page)).to_have_text("first = 2")
    expect(page.locator(".runnable [role=status]").first).to_contain_text("Your edit. ")
    go(page, "course/04-four/")
    expect(code(page)).to_have_text("mine = 1")


def test_records_that_it_does_not_understand_are_left_alone(page):
    foreign = {
        "exercise-1-1:answer:the dozen": '{"format":2,"slot":"answer:1","text":"12"}',
        "exercise-1-9:tick": FORMAT_1["exercise-1-2:tick"],
    }
    store(page, foreign | {"exercise-1-1:answer:the gross": "{", "exercise-1-2:tick": "null"})
    assert boxes(page) == [["", ""], ["", ""]]
    answer(page, 0, "13")
    answer(page, 1, "144")
    expect(page.locator(".unkept")).to_have_count(1)
    assert json.loads(stored(page)["exercise-1-1:answer:the gross"])["text"] == "144"
    page.get_by_role("button", name="Clear this page's work").click()
    assert foreign.items() <= stored(page).items()


def test_two_tabs_follow_each_other_and_lose_nothing(page):
    other = page.context.new_page()
    other.goto(page.url)
    answer(page, 0, "12")
    answer(other, 1, "144")
    write(other, "first = 3")
    expect(code(page)).to_have_text("first = 3")
    expect(box(other, 0)).to_have_value("12")
    other.close()
    page.reload()
    assert boxes(page) == [["12", "right"], ["144", "right"]]


def test_blocked_storage_breaks_nothing(page):
    page.add_init_script(BLOCKED)
    page.reload()
    answer(page, 0, "12")
    assert boxes(page)[0] == ["12", "right"]
    expect(page.locator(".unkept")).to_contain_text("could not save")
    expect(page.locator("article [data-md-type=copy]").first).to_be_visible()  # The theme's.
    tallies(page, [])


def test_full_storage_keeps_what_it_had_and_says_what_it_cannot(page):
    answer(page, 0, "12")
    write(page, "first = 2")
    page.evaluate(FILL)
    before = stored(page)
    write(page, "first = 2  # " + "and more " * 50)
    expect(page.locator(".unkept")).to_have_count(1)
    page.evaluate("dispatchEvent(new StorageEvent('storage'))")
    expect(code(page)).to_contain_text("and more")
    assert stored(page) == before
    page.evaluate("localStorage.removeItem(0)")
    write(page, "first = 3  # " + "and more " * 50)
    assert page.locator(".unkept").count() == 0 and stored(page) != before
