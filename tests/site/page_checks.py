"""What must hold on every page, as checks of a page that is already open in Chromium."""

import gzip
import json
from fractions import Fraction
from functools import cache
from math import isclose
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from browsing import blocks
from playwright.sync_api import expect

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

# axe would take ten seconds over the elements of a long chapter, most of them repeats. So each
# block keeps one token of each colour, and a formula in the colour of its text keeps its size.
# A figure's strokes are hidden from screen readers, and are more than half of a page's elements.
THIN_OUT = """() => {
    const plain = ":is(p, div.arithmatex) math:not(a *, :has([mathcolor], [style*=color]))";
    const formulas = [...document.querySelectorAll(plain)].map(m => [m, m.getBoundingClientRect()]);
    for (const [math, { width, height }] of formulas) {
        math.style.padding = 0;
        math.innerHTML = `<mspace width="${width}px" height="${height}px"/>`;
    }
    for (const plot of document.querySelectorAll("svg.plot[aria-hidden]")) plot.replaceChildren();
    for (const code of document.querySelectorAll("pre > code")) {
        const seen = new Set();
        for (const token of code.querySelectorAll("span")) {
            if (seen.has(token.className)) token.replaceWith(...token.childNodes);
            seen.add(token.className);
        }
        code.normalize();
    }
}"""
# Texts that are styled alike, as is every box around them, have the same contrast. So the rule
# for contrast is given the longest text of each such look.
MARK_EACH_LOOK = """() => {
    const looks = new Map(), numbers = new Map(), longest = new Map();
    for (const element of document.querySelectorAll("*")) {
        const { color, background, font, opacity, filter, position } = getComputedStyle(element);
        const kind = [element.localName, element.className, element.checkVisibility()];
        const style = [color, background, font, opacity, filter, position];
        const look = [looks.get(element.parentElement), kind, style].join();
        if (!numbers.has(look)) numbers.set(look, numbers.size);
        looks.set(element, numbers.get(look));
        const own = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE);
        const { length } = own.map(node => node.data).join("").replace(/\\W/g, "");
        if (length > (longest.get(look)?.length ?? -1)) longest.set(look, { element, length });
    }
    for (const { element } of longest.values()) element.dataset.look = "";
}"""
BY_LOOK = ";axe.configure({ rules: [{ id: 'color-contrast', selector: '[data-look]' }] })"
COPY_EACH = """async buttons => {
    const copied = [];
    for (const button of buttons) {
        button.click();
        copied.push(await navigator.clipboard.readText());
    }
    return copied;
}"""
HEIGHT = """all => all.filter(box => box.checkVisibility())
    .reduce((sum, box) => sum + box.getBoundingClientRect().height, 0)"""
# Equations whose number is off the page or on the formula, or makes the formula scroll.
MISPLACED = """all => all.filter(equation => {
    const [formula, number] = [...equation.children].map(box => box.getBoundingClientRect());
    const beneath = number.top >= formula.bottom - 1, box = equation.firstChild;
    const beside = number.left >= formula.right && box.scrollWidth <= box.clientWidth + 1;
    return !(beneath || beside) || number.right > innerWidth;
}).map(equation => equation.id)"""
TRY_ALL = """(form, typings) => typings.map(typed => {
    form.querySelector("input").value = typed;
    form.requestSubmit();
    return [typed, form.dataset.verdict, form.querySelector("output").textContent];
})"""


@cache
def gzipped(file):
    return len(gzip.compress((file / "index.html" if file.is_dir() else file).read_bytes(), 6))


def first_load(seen):
    """The bytes that the page has fetched, once compressed."""
    seen.page.wait_for_load_state("networkidle")
    return sum(map(gzipped, {file for status, _, file in seen.served if status == 200}))


def check_pictures_come_first_and_outweigh_open_code(page):
    def height(selector):
        return page.eval_on_selector_all(f"article {selector}", HEIGHT)

    page.evaluate("document.fonts.ready")
    assert height(".highlight") <= height("figure") - height("figcaption")
    first = page.locator("article figure:visible").first.bounding_box()
    assert first["y"] <= 1.5 * page.viewport_size["height"]


def check_copy_buttons_yield_exactly_the_blocks(page, path):
    copied = page.locator(".language-python [data-md-type=copy]:visible").evaluate_all(COPY_EACH)
    assert copied == [block.fence.code.rstrip() for block in blocks(path)]
    assert page.locator(".output [data-md-type=copy]:visible").count() == 0
    notice = page.locator(".md-dialog[role=status]")
    expect(notice).to_have_text("Copied to clipboard")
    notice.evaluate("notice => notice.remove()")  # Or axe might meet it half faded.


def usual_ways(value):
    """A value as it is printed, rounded, set in type and put in a sentence."""
    short = f"{value:.0f}" if abs(value - round(value)) < 1e-9 * abs(value) else f"{value:.4g}"
    ways = [repr(value), short, f"x = {short}.", f"({short})", short.replace("-", "−")]
    ways += [short.replace(".", ","), f"{value:,.10g}", f"{value:.8e}", f"{100 * value:.8g}%"]
    fraction = Fraction(value).limit_denominator(100)
    if fraction.denominator > 1 and isclose(fraction, value):
        whole, part = divmod(abs(fraction), 1)
        ways += [str(fraction), f"{'-' * (value < 0)}{whole or ''} {part}"]
    return ways


def check_boxes_know_their_answers_and_mistakes(page):
    forms = page.locator("form.answer").all()
    assert forms
    for form in forms:
        right = float(form.get_attribute("data-right"))
        for typed, verdict, said in form.evaluate(TRY_ALL, usual_ways(right)):
            assert verdict == "right", (right, typed, said)
        mistakes = {f"{v:.12g}": why for v, why in json.loads(form.get_attribute("data-mistakes"))}
        diagnosed = [[typed, "wrong", f"{typed}: {why}"] for typed, why in mistakes.items()]
        assert form.evaluate(TRY_ALL, list(mistakes)) == diagnosed


def violations(page):
    """What axe finds, once the formulas, figures and colours of code have been thinned out."""
    page.evaluate(THIN_OUT)
    page.evaluate("document.fonts.ready")
    page.evaluate(TWO_FRAMES)  # for the script that makes scrolling boxes focusable
    page.evaluate(MARK_EACH_LOOK)
    found = Axe(Axe().axe_script + BY_LOOK).run(page).response["violations"]
    return [(rule["id"], [node["html"][:120] for node in rule["nodes"][:3]]) for rule in found]
