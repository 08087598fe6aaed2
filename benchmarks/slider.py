"""Kernel CPU for a step of the threshold slider, against `interact`."""

from nbformat.v4 import new_code_cell, new_notebook

from tools.build_lessons import run

SETUP = """
import time, ipywidgets, matplotlib.pyplot as plt, numpy as np
import imbalance_lab as lab

data = lab.simulate({n_rows}, prevalence=0.05)
explorer = lab.widgets.ThresholdExplorer(data.y, data.true_probability)
twin = lab.widgets.ThresholdExplorer(data.y, data.true_probability)
plt.rcParams.update(lab.plots.style.STYLE)

def the_same_figure(threshold=0.5):
    twin.backdrop(plt.figure(figsize=twin.figsize))
    twin.draw(threshold)
    plt.show()

usual = ipywidgets.interactive(the_same_figure, threshold=(0.0, 1.0, 0.01))
"""
MEASURE = """
def step(slider):
    times = []
    for value in np.linspace(0.05, 0.95, 31):
        start = time.process_time()
        slider.value = value
        times.append(time.process_time() - start)
    return 1000 * np.median(times)

slow, fast = step(usual.children[0]), step(explorer.controls["threshold"])
print(f"{len(data.y):9,} rows: interact {slow:.0f} ms, ours {fast:.1f} ms, "
      f"{slow / fast:.1f} times less")
"""


def main() -> None:
    for n_rows in (10_000, 1_000_000):
        sources = (SETUP.format(n_rows=n_rows), MEASURE)
        notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
        if errors := run(notebook):
            raise RuntimeError(errors)
        print(notebook.cells[-1].outputs[-1].text, end="")
