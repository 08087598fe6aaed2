"""What `python start.py slides` wrote, opened from disk."""

import re

import pytest
from playwright.sync_api import expect

from publish import slides
from publish.assets import ROOT

DECKS = sorted(slides.SOURCES.glob("*.md"))
OUTSIDE = """() => {
  const slide = Reveal.getCurrentSlide().firstElementChild;
  const box = slide.getBoundingClientRect(), foot = slide.lastElementChild;
  return [...slide.children].filter((part) => {
    const own = part.getBoundingClientRect();
    return part !== foot && (own.top < box.top || own.right > box.right
      || own.bottom > foot.getBoundingClientRect().top
      || part.scrollWidth > part.clientWidth + 1);
  }).map((part) => part.outerHTML.slice(0, 80));
}"""


def opened(page, name, query=""):
    page.goto((ROOT / "_slides" / f"{name}.html").as_uri() + query)
    page.locator(".pdf-page" if query else ".reveal.ready").first.wait_for()


@pytest.mark.parametrize("source", DECKS, ids=lambda source: source.stem)
def test_every_slide_fits_and_prints_on_a_page_of_its_own(page, source):
    count = len(slides.read(source).slides)
    opened(page, source.stem)
    for n in range(count):
        page.evaluate("n => Reveal.slide(n)", n)
        assert page.evaluate(OUTSIDE) == [], n + 1
    opened(page, source.stem, "?print-pdf")
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == count


def test_a_poll_waits_a_slider_keeps_its_keys_and_the_notes_open(page):
    opened(page, "01_the_problem")
    page.keyboard.press("ArrowRight")
    answer = page.locator(".present .right")
    expect(answer).to_be_visible()
    expect(answer).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.keyboard.press("ArrowRight")
    expect(answer).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")

    page.keyboard.press("ArrowRight")
    slider = page.locator(".present").get_by_role("slider")
    slider.press("ArrowLeft")
    expect(page.locator(".present .il-sentence")).to_contain_text("threshold of 0.49")
    slider.click()
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    expect(popup.value.get_by_text("Hits rise while accuracy falls")).to_be_visible()


def test_the_sites_decks_play_the_sites_recordings(page, site):
    page.goto(f"{site}slides/01_the_problem.html#/2")
    page.locator(".present").get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".present .il-sentence")).to_contain_text("threshold of 0.49")
