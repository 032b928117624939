"""Every interactive figure of the built site, against a fresh run of its block."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from browsing import blocks, pages, source, unfold
from matplotlib.figure import Figure
from playwright.sync_api import expect

from docs._hooks.figures import svg
from lincore import LDA, datasets
from lincore.plot.interactive import Stage

pytest_plugins = ["browsing"]

PAGES = [path for path in pages('class="figure explore"') if source(path)]
AS_PARSED = """markup => {
    const g = document.createElementNS("http://www.w3.org/2000/svg", "g");
    g.innerHTML = markup;
    return g.innerHTML;
}"""


@pytest.fixture
def explorers(monkeypatch):
    """Run a page's interactive blocks here and now, and give what each one explores."""
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(path):
        for block in blocks(path):
            if "explore(" in block.fence.code:
                exec(block.fence.code, {"__name__": "__main__"})
        return [f.explorer for f in map(plt.figure, plt.get_fignums()) if hasattr(f, "explorer")]

    plt.close("all")
    with plt.style.context(["default", "lincore.plot.course"]):
        yield run
    plt.close("all")


def fresh(explorer, state):
    """One state on a new figure, with nothing kept or replayed from any other."""
    figure = Figure(figsize=explorer.size)
    with svg.drawing(figure, "fresh") as renderer:
        readout = Stage(explorer, figure).show(state)
        return readout, "".join(renderer.elements_of(figure))


def without_ids(markup):
    return re.sub(r"url\(#[^)]*\)", "url()", markup)


def move(control, slider, position):
    """Set a slider, the last step by its keys, or press a button, and see that it is announced."""
    if isinstance(slider.values[0], str | bool):
        expect(control).to_have_accessible_name(slider.label)
        control.get_by_role("radio", name=slider.captions[position], exact=True).check()
        return
    track = control.get_by_role("slider", name=slider.label, exact=True)
    track.fill(str(max(position - 1, 0)))
    track.press("ArrowRight" if position else "Home")
    expect(track).to_have_attribute("aria-valuetext", slider.captions[position])


@pytest.mark.parametrize("path", PAGES)
def test_sliders_show_what_the_block_draws(visit, explorers, path):
    page = visit(path).page
    unfold(page)
    figures = page.locator(".explore").all()
    rng = np.random.default_rng(0)
    for figure, explorer in zip(figures, explorers(path), strict=True):
        sliders = list(explorer.sliders.values())
        sizes = np.array([len(slider.values) for slider in sliders])
        drawings, heights = set(), set()
        figure.scroll_into_view_if_needed()  # which fetches its states
        for state in [0 * sizes, sizes - 1, *rng.integers(sizes, size=(3, len(sizes)))]:
            for each in zip(figure.locator(".control").all(), sliders, state, strict=True):
                move(*each)
            expect(figure).to_have_attribute("data-state", str(np.ravel_multi_index(state, sizes)))
            readout, markup = fresh(explorer, state)
            drawn = figure.locator("svg > g").inner_html()
            assert figure.locator("output").text_content() == readout
            assert without_ids(drawn) == without_ids(page.evaluate(AS_PARSED, markup))
            for id_ in set(re.findall(r"url\(#([^)]*)\)", drawn)):
                assert page.locator(f"[id='{id_}']").count() == 1
            drawings.add(drawn)
            heights.add(round(figure.bounding_box()["height"]))
        assert len(drawings) > 1
        assert len(heights) == 1
        figure.get_by_role("button", name="Reset").click()
        start = np.ravel_multi_index(explorer.start, sizes)
        expect(figure).to_have_attribute("data-state", str(start))


def test_a_redraw_keeps_the_elements_that_have_not_changed(visit):
    """Laying out the text again is what would make a slider lag."""
    figure = visit("index.html").page.locator(".explore")
    expect(figure).to_have_attribute("data-state", re.compile(r"\d"))
    state, drawing = figure.get_attribute("data-state"), figure.locator("svg > g")
    drawing.evaluate("g => [...g.children].forEach(child => child.old = true)")
    figure.get_by_role("slider").first.press("ArrowRight")
    expect(figure).not_to_have_attribute("data-state", state)
    kept = drawing.evaluate("g => [...g.children].map(child => Boolean(child.old))")
    assert 0.5 < np.mean(kept) < 1


def test_a_tap_on_the_start_page_gives_lincores_probability(visit):
    page = visit("index.html", 375, has_touch=True, is_mobile=True).page
    page.get_by_role("radiogroup", name="variances").get_by_role("radio").last.tap()
    p = LDA().fit(*datasets.fourteen_points()).predict_proba([0.6])[0, 0]
    expect(page.locator(".explore output")).to_have_text(f"P(class 1 | x = 0.60) = {p:.3f}")


@pytest.mark.parametrize(
    ("across", "down", "moves"),
    [(0, -120, False), (25, -120, False), (-20, 120, False), (-200, 10, True), (0, 0, True)],
)
def test_a_finger_moves_a_slider_unless_it_scrolls(visit, across, down, moves):
    page = visit("index.html", 375, has_touch=True, is_mobile=True).page
    slider = page.get_by_role("slider").first
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    box, start, top = slider.bounding_box(), slider.input_value(), page.evaluate("scrollY")
    x, y = box["x"] + 0.85 * box["width"], box["y"] + box["height"] / 2
    session = page.context.new_cdp_session(page)
    for step in range(13):
        point = {"x": x + across * step / 12, "y": y + down * step / 12}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        assert moves or slider.input_value() == start
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    if moves:
        expect(slider).not_to_have_value(start)
        place = (0.85 + across / box["width"]) * int(slider.get_attribute("max"))
        assert int(slider.input_value()) == pytest.approx(place, rel=0.1, abs=1)
    else:
        page.wait_for_function("top => scrollY != top", arg=top)
        assert slider.input_value() == start


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_control_shows_the_keyboards_focus(visit, theme):
    page = visit("course/02-second-boundary/index.html", color_scheme=theme).page
    page.keyboard.press("Tab")
    kinds = ["[type=range]", ":checked", "[type=reset]"]
    for selector in [*(f".explore {kind}" for kind in kinds), ".answer input", ".answer button"]:
        control = page.locator(selector).first
        control.focus()
        outlined = control.locator("..") if selector.endswith(":checked") else control
        expect(outlined).to_have_css("outline-style", "solid")
        expect(outlined).to_have_css("outline-width", "2px")


def test_states_load_only_when_their_figure_is_near(visit):
    seen = visit("course/02-second-boundary/index.html")
    seen.page.wait_for_load_state("networkidle")
    figure = seen.page.locator(".explore").first
    states = figure.get_attribute("data-states")
    assert not any(url.endswith(states) for _, url, _ in seen.served)
    with seen.page.expect_response(f"**/{states}"):
        figure.scroll_into_view_if_needed()


def test_a_failed_load_is_reported_and_tried_again(visit):
    page = visit("index.html").page
    page.route("**/fourteen.*.json", lambda route: route.fulfill(status=503), times=1)
    page.reload()
    expect(page.locator(".explore output")).to_contain_text("could not be loaded")
    page.get_by_role("slider").first.press("End")
    expect(page.locator(".explore output")).to_contain_text("P(class 1")


@pytest.mark.parametrize("medium", ["no script", "print"])
def test_a_still_stands_in(visit, medium):
    page = visit("index.html", java_script_enabled=medium == "print", color_scheme="dark").page
    if medium == "print":
        page.emulate_media(media="print")
    expect(page.locator(".explore svg")).to_be_visible()
    expect(page.locator(".explore output")).to_contain_text("0.630")
    expect(page.locator(".explore :is(input, button):visible")).to_have_count(0)
    expect(page.locator(".explore .choices label:visible")).to_have_count(1)
    expect(page.locator(".explore .plot text").first).to_have_css("fill", re.compile(r"0\.[1-3]"))


def test_figures_follow_the_theme(visit):
    page = visit("index.html", color_scheme="light").page
    curve = page.locator(".explore path[style*='stroke:var(--c0)']").first
    expect(curve).to_have_css("stroke", "rgb(0, 114, 178)")
    page.get_by_title("Switch to the dark theme").click()
    expect(curve).to_have_css("stroke", "rgb(74, 168, 232)")
