"""The course's own answer boxes, in the built site."""

import pytest
from browsing import pages
from playwright.sync_api import expect

from docs._hooks.read import exercises

pytest_plugins = ["browsing"]


def submit(form, typed):
    form.locator("input").fill(typed)
    form.locator("input").press("Enter")
    return form.get_attribute("data-verdict"), form.locator("output").text_content()


@pytest.mark.parametrize(
    ("exercise", "typed", "verdict"),
    [
        ("1.1", "0.3", "wrong"),
        ("1.4", "0.2191", "right"),
        ("2.1", "3.079", "right"),
        ("2.4", "0.08644", "right"),
        ("3.3", "ln 9", "right"),
        ("4.1", "4 1/2", "right"),
        ("8.2", "3/√5", "right"),
        ("10.2", "0.08", "wrong"),
        ("10.5", "9.100", "right"),
    ],
)
def test_what_a_student_arrives_at_is_accepted_or_diagnosed(visit, exercise, typed, verdict):
    anchor = exercises.anchor(exercise)
    path = next(path for path in pages(f'id="{anchor}"') if path.startswith("course/"))
    told = [submit(form, typed) for form in visit(path).page.locator(f"#{anchor} form").all()]
    assert any(v == verdict and "not right" not in said for v, said in told), told


@pytest.mark.parametrize("typed", ["3.1", "sqrt 1/2"])
@pytest.mark.parametrize("control", ["form.answer button", ".hint > summary"])
def test_typing_after_a_click_goes_to_the_box(visit, control, typed):
    page = visit(pages('<form class="answer"')[0]).page
    exercise = page.locator(".exercise:has(form.answer)").first
    exercise.locator("input").first.fill("0")
    exercise.locator(control).first.click()
    page.keyboard.type(typed)
    expect(exercise.locator("input").first).to_have_value(typed)


def test_no_single_key_leaves_the_page_but_one_still_opens_search(visit):
    page = visit(pages('<form class="answer"')[0]).page
    page.evaluate("""() => navigation.addEventListener("navigate", event => {
        window.left = true;
        event.preventDefault();
    })""")
    page.keyboard.type(".,np/")
    expect(page.get_by_role("textbox", name="Search")).to_be_focused()
    assert not page.evaluate("window.left")
