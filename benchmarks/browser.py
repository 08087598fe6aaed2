"""From a key press on the threshold slider to new pixels, in real JupyterLab."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.slider import SETUP
from tools import browser

# Chromium itself says when a key went down, and when a marked image was on the screen.
WATCH = """() => {
    const mark = () => [...document.images].forEach(i => i.elementTiming ||= "picture");
    new MutationObserver(mark).observe(document.body, {childList: true, subtree: true});
    mark();
    let pressed = Infinity;
    addEventListener("keydown", e => [pressed, window.took] = [e.timeStamp, 0], true);
    new PerformanceObserver(list => {
        const shown = list.getEntries().find(image => image.loadTime > pressed);
        if (shown) window.took ||= shown.renderTime - pressed;
    }).observe({type: "element"});
}"""
# The cell, its keys, and the pause before each. A jump lands beyond what was fetched.
WAYS = {
    "interact": (1, ["ArrowLeft"] * 41, 300),
    "a step": (2, ["ArrowLeft"] * 41, 300),
    "a jump": (3, ["Home", *["PageUp"] * 3, "End", *["PageDown"] * 3], 1500),
}


def milliseconds(page: Page, key: str, pause: int) -> float:
    page.wait_for_timeout(pause)
    page.keyboard.press(key)
    page.wait_for_timeout(200)  # Asking any sooner would slow down what is measured.
    return float(page.wait_for_function("window.took", polling=200).json_value())


def main() -> None:
    for n_rows, density in ((10_000, 1), (10_000, 2), (1_000_000, 1)):
        with (
            tempfile.TemporaryDirectory() as home,
            browser.server(Path(home)) as jupyter,
            browser.chromium(height=2000, density=density) as page,
        ):
            another = "lab.widgets.ThresholdExplorer(data.y, data.true_probability)"
            cells = (SETUP.format(n_rows=n_rows), "usual", "explorer", another)
            notebook, medians = browser.run_cells(page, jupyter, *cells), {}
            notebook.locator("input[type=range]").nth(1).wait_for()
            page.evaluate(WATCH)
            for way, (position, keys, pause) in WAYS.items():
                cell = notebook.locator(".jp-CodeCell").nth(position)
                cell.locator("input[type=range], .noUi-handle").focus()
                times = [milliseconds(page, key, pause) for key in keys]
                medians[way] = statistics.median(times)
            said = ", ".join(
                f"{way} {ms:.1f} ms ({medians['interact'] / ms:.1f} times)"
                for way, ms in medians.items()
            )
            print(f"{n_rows:9,} rows, density {density}: {said}", flush=True)
