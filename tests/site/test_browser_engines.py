"""Formulas, a slider, an answer box and Run in Firefox and WebKit."""

from pathlib import Path

import pytest
from browsing import needs_program, needs_runtime, pages
from engines import Firefox, WebKit
from page_checks import LAYOUT_FAULTS

pytest_plugins = ["browsing"]

# These windows cannot be made as narrow as a phone, so the page goes in a frame.
IN_A_FRAME = f"""async (src, width, style) => {{
    const frame = Object.assign(document.createElement("iframe"), {{ src, width, height: 400 }});
    frame.style.cssText = "position: fixed; top: 0; left: 0; border: 0";
    frame.scrolling = "no";
    await new Promise(loaded => document.body.appendChild(frame).addEventListener("load", loaded));
    const page = frame.contentDocument;
    page.head.appendChild(page.createElement("style")).textContent = style;
    return ({LAYOUT_FAULTS})(page);
}}"""
SLIDE_FAULTS = Path(__file__).with_name("slide_faults.js").read_text("utf-8")
WITH_FORMULAS = pages('<div class="arithmatex"')
LDA = "course/06-qda-to-lda/index.html"


@pytest.fixture(scope="module")
def site(server):
    return server.home


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def engine(request, site, tmp_path_factory):
    with request.param() as engine:
        for name in engine.programs:
            needs_program(name)
        engine.start(tmp_path_factory.mktemp("profile"))
        yield engine


def faults(engine, site, path, width, style=""):
    engine.open(site + "assets/")  # Any plain page will do, to hold the frame.
    return engine.evaluate(IN_A_FRAME, site + path, width, style)


@pytest.mark.parametrize("path", WITH_FORMULAS)
def test_formulas_are_laid_out_and_fit_a_phone(engine, site, path):
    assert faults(engine, site, path, 360) == []


def test_formulas_are_laid_out_on_a_desktop(engine, site):
    assert faults(engine, site, LDA, 1000) == []


def test_the_check_notices_styles_that_suit_chromium_alone(engine, site):
    style = """math { width: max-content !important; white-space: normal }
        mtd[style*="text-align: right"] { text-align: -webkit-right !important }"""
    found = {fault for fault, _ in faults(engine, site, LDA, 1000, style)}
    in_webkit = {"off centre", "out of its cell", "a script has left its letter"}
    assert found >= (in_webkit if isinstance(engine, WebKit) else {"wrapped or overprinted"})


def test_a_slider_a_choice_and_the_reset_redraw(engine, site):
    def drawing_other_than(*earlier):
        drawn = """earlier => {
            const { state } = document.querySelector(".explore").dataset;
            return state && !earlier.includes(state) && state;
        }"""
        state = engine.wait_for(drawn, earlier)
        return state, engine.evaluate("() => document.querySelector('.explore svg').innerHTML")

    engine.open(site)
    engine.evaluate("() => document.querySelector('.explore').scrollIntoView()")
    start, first = drawing_other_than()
    engine.evaluate("() => document.querySelector('.explore [type=range]').focus()")
    engine.press("End")
    slid, second = drawing_other_than(start)
    engine.click(".explore [type=radio]:not(:checked)")
    chosen, third = drawing_other_than(slid)
    assert len({first, second, third}) == 3
    engine.click(".explore [type=reset]")
    assert drawing_other_than(chosen) == (start, first)


def test_a_box_judges_what_is_typed(engine, site):
    verdict = "() => document.querySelector('form.answer').dataset.verdict"
    engine.open(site + pages('<form class="answer"')[0])
    right = engine.evaluate("() => document.querySelector('form.answer').dataset.right")
    engine.click("form.answer input")
    engine.press(*"-99 1/2")
    engine.click("form.answer button")
    assert engine.wait_for(verdict) == "wrong"
    engine.press(*f"({float(right):.4g}).", "Enter")  # With no click on the box first.
    assert engine.wait_for(verdict) == "right"


def test_search_answers(engine, site):
    engine.open(site + "?q=whitening")
    first = "() => document.querySelector('.md-search-result__link')?.href"
    assert "07-whitening" in engine.wait_for(first)


def test_blocks_run_and_can_be_edited(engine, site):
    def run(block):
        engine.click(f"{block} [name=run]")
        return engine.wait_for(ended, block)

    ended = """block => {
        const { dataset: { state }, textContent } = document.querySelector(`${block} output`);
        return ["done", "failed"].includes(state) && [state, textContent];
    }"""
    shown = """() => [...document.querySelectorAll(".runnable:not(details *):has(.output)")].map(
        box => [`[data-key="${box.dataset.key}"]`, box.querySelector(".output code").textContent]
    )"""
    needs_runtime()
    engine.open(site + LDA)
    blocks = engine.evaluate(shown)
    for block, output in blocks[:3]:
        assert run(block) == ["done", output]
    block, output = blocks[0]
    engine.click(f"{block} [name=edit]")
    engine.wait_for("() => document.activeElement.matches('.cm-content')")
    engine.press(*"print(6 * 7)", "Enter")
    assert run(block) == ["done", f"42\n{output}"]


def test_slides_fit_and_turn(engine, site):
    engine.open(site + LDA)
    engine.click(".present button")
    engine.wait_for("() => document.querySelector('.slide:not([hidden])')")
    engine.press(" ")
    engine.wait_for("() => location.hash === '#slide-2'")
    assert engine.evaluate(f"() => ({SLIDE_FAULTS}\n)()") == []
