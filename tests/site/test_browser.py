"""Every page of the built site, in Chromium. A visit is slow, so each makes many checks."""

import page_checks as checks
import pytest
from browsing import blocks, pages, unfold
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

CLIPBOARD = ["clipboard-read", "clipboard-write"]
CHAPTERS = pages('<p class="reading"')
WITH_BOXES = pages('<form class="answer"')
NESTED = """<a id="go" href="#deep">go</a><div style="height: 3000px"></div>
<details id="outer"><summary>a</summary><details><summary>b</summary><p id="deep">c</p></details>
</details>"""


def check_whole_and_accessible(seen):
    assert seen.page.evaluate(checks.SIDEWAYS) == 0
    assert seen.page.eval_on_selector_all(".equation", checks.MISPLACED) == []
    assert checks.violations(seen.page) == []
    assert [url for status, url, _ in seen.served if status >= 400] == []
    assert seen.outside == []
    assert seen.errors == []


@pytest.mark.parametrize("path", pages())
def test_a_page_on_a_light_desktop(visit, path):
    seen = visit(path, 1280, color_scheme="light", permissions=CLIPBOARD)
    page = seen.page
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    assert checks.first_load(seen) <= 400_000
    if path in CHAPTERS:
        checks.check_pictures_come_first_and_outweigh_open_code(page)
    unfold(page)
    if blocks(path):
        checks.check_copy_buttons_yield_exactly_the_blocks(page, path)
    if path in WITH_BOXES:
        checks.check_boxes_know_their_answers_and_mistakes(page)
    check_whole_and_accessible(seen)


@pytest.mark.parametrize("path", pages())
def test_a_page_on_a_dark_phone(visit, path):
    seen = visit(path, 360, color_scheme="dark")
    expect(seen.page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert checks.first_load(seen) <= 400_000
    assert seen.page.evaluate(f"() => ({checks.LAYOUT_FAULTS})(document)") == []
    check_whole_and_accessible(seen)


@pytest.mark.parametrize("path", pages("<math"))
def test_formulas_need_no_script_and_stay_in_their_box(visit, path):
    page = visit(path, 375, java_script_enabled=False).page
    unfold(page)
    expect(page.locator("article math:visible").first).to_be_visible()
    assert page.evaluate(checks.SIDEWAYS) == 0
    assert page.evaluate("[...document.fonts].find(f => f.family == 'Maths').status") == "loaded"
    # A formula that overflowed to the left could not be scrolled into view.
    cut_off = """all => all.filter(box => box.firstChild.getBoundingClientRect().left
        < box.getBoundingClientRect().left - 1).map(box => box.textContent)"""
    assert page.eval_on_selector_all("article .arithmatex", cut_off) == []


def test_a_chapter_follows_a_window_that_narrows(visit):
    page = visit("course/09-logistic-regression/").page
    faults = f"() => ({checks.LAYOUT_FAULTS})(document)"
    assert page.evaluate(faults) == []
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate(faults) == page.eval_on_selector_all(".equation", checks.MISPLACED) == []


def test_a_wide_formula_scrolls_by_keyboard(visit):
    page = visit(pages('<math display="block"')[0]).page
    page.add_style_tag(content="div.arithmatex { max-width: 30px }")
    formula = page.locator("div.arithmatex[tabindex]:visible").first
    formula.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=formula.element_handle())


def test_a_link_opens_every_closed_box_around_its_target(visit):
    page = visit("index.html").page
    page.evaluate("html => document.querySelector('article').innerHTML = html", NESTED)
    for _ in range(2):  # The second time, the address does not change.
        page.click("#go")
        expect(page.locator("#deep")).to_be_in_viewport()
        page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = false)")


def test_an_api_example_is_copied_as_code_alone(visit):
    path = "reference/api/classifiers/index.html"
    page = visit(path, permissions=CLIPBOARD).page
    page.locator("[data-md-type=copy]:visible").first.evaluate("button => button.click()")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    shown = page.locator(".language-pycon pre").first.text_content().splitlines()
    assert lines == [line[4:] for line in shown if line.startswith((">>> ", "... "))] != shown


def test_the_licences_can_be_seen(visit):
    links = visit("index.html").page.locator("footer a[rel=license]:visible")
    assert links.all_inner_texts() == ["CC BY 4.0", "MIT"]


@pytest.mark.parametrize("style", ["color: #bbb", "background: #444", "opacity: 0.2"])
def test_the_check_of_contrast_notices_one_spoilt_box_among_many(visit, style):
    page = visit("reference/errors/").page
    last = page.locator("article dd").last
    last.evaluate("(box, style) => box.style.cssText = style", style)
    assert [rule for rule, _ in checks.violations(page)] == ["color-contrast"]


def test_the_checks_notice_a_spoilt_page(visit):
    seen = visit("index.html", 375)
    with seen.page.expect_response("**/absent.png"):
        seen.page.evaluate("""document.querySelector("article").insertAdjacentHTML(
            "beforeend", '<img src="absent.png"><p style="width: 500px">wide</p>')""")
    assert seen.page.evaluate(checks.SIDEWAYS) > 0
    seen.page.add_style_tag(content=".highlight .mf { color: #eee }")
    assert {"image-alt", "color-contrast"} <= dict(checks.violations(seen.page)).keys()
    assert [status for status, url, _ in seen.served if url.endswith("absent.png")] == [404]
    assert seen.errors
    with seen.page.expect_event("requestfailed"):
        seen.page.evaluate("void fetch('http://elsewhere.invalid/').catch(() => {})")
    assert seen.outside == ["http://elsewhere.invalid/"]
