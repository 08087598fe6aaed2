"""From a key press on the threshold slider to new pixels, in real JupyterLab."""

import statistics
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.slider import SETUP
from tools import browser
from tools.build_lessons import METADATA

STEP = """async cell => {
    const source = () => cell.querySelector(".jp-OutputArea img")?.src;
    const frame = () => new Promise(requestAnimationFrame);
    const before = source(), start = performance.now();
    const press = new KeyboardEvent("keydown", {key: "ArrowLeft", bubbles: true});
    cell.querySelector(".noUi-handle").dispatchEvent(press);
    while (!source() || source() === before) {
        if (performance.now() - start > 30000) throw Error("No new picture came");
        await new Promise(resolve => setTimeout(resolve, 1));
    }
    await cell.querySelector(".jp-OutputArea img").decode();
    await frame();
    return performance.now() - start;
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        browser.server(Path(home)) as jupyter,
        browser.chromium(height=1600) as page,
    ):
        for n_rows in (10_000, 1_000_000):
            sources = (SETUP.format(n_rows=n_rows), "usual", "explorer")
            cells = [new_code_cell(source) for source in sources]
            path = Path(jupyter["root_dir"], f"{n_rows}.ipynb")
            nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
            notebook = browser.open_notebook(page, jupyter, path.name)
            browser.command(page, "notebook:run-all-cells")
            medians = []
            for position in (1, 2):
                cell, times = notebook.locator(".jp-CodeCell").nth(position), []
                cell.locator(".jp-OutputArea img").wait_for()
                for _ in range(21):
                    page.wait_for_timeout(300)
                    times.append(cell.evaluate(STEP))
                medians.append(statistics.median(times))
            slow, fast = medians
            print(
                f"{n_rows:9,} rows: interact {slow:.0f} ms, ours {fast:.0f} ms, "
                f"{slow / fast:.1f} times faster"
            )
