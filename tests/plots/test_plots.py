import matplotlib.pyplot as plt
import numpy as np
import pytest

import imbalance_lab as lab
from imbalance_lab.plots.notebook import with_alt_text

DATA = lab.simulate(500, 0.1)
SWEEP = lab.Sweep(DATA.y, DATA.true_probability.round(1))
FORMULA = r"$\nonsense{$"


def test_the_area_under_the_drawn_steps_is_the_average_precision():
    x, y = lab.plots.precision_recall(SWEEP).lines[0].get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(SWEEP.average_precision)


def test_the_area_under_the_drawn_roc_curve_is_the_auc():
    x, y = lab.plots.roc(SWEEP).lines[-1].get_data()
    assert np.trapezoid(y, x) == pytest.approx(SWEEP.roc_auc)


def test_the_histogram_counts_every_row():
    common, rare = lab.plots.score_histogram(SWEEP).patches
    assert (common.get_data().values.sum(), rare.get_data().values.sum()) == (450, 50)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: lab.plots.class_counts([FORMULA, "b", "b"], ax=ax),
        lambda ax: lab.plots.scatter(DATA.X.add_prefix(FORMULA), DATA.y, ax=ax),
        lambda ax: lab.plots.score_histogram(SWEEP, names=(FORMULA, "b"), ax=ax),
        lambda ax: lab.plots.confusion(SWEEP.at(0.5), names=(FORMULA, "b"), ax=ax),
        lambda ax: lab.plots.roc({FORMULA: SWEEP}, ax=ax),
        lambda ax: lab.plots.precision_recall({FORMULA: SWEEP}, ax=ax),
        lambda ax: lab.plots.spread(DATA.X.add_prefix(FORMULA), ax=ax),
    ],
)
def test_a_plot_uses_the_given_axes_and_keeps_dollar_signs_as_text(draw):
    figure, ax = plt.subplots()
    assert draw(ax) is ax
    figure.canvas.draw()  # A label that is read as a formula fails here.
    assert plt.get_fignums() == [figure.number]


def test_each_count_in_the_confusion_matrix_stands_under_its_own_name():
    ax = lab.plots.confusion(lab.Point(threshold=0.5, tp=6, fp=2, fn=4, tn=88))
    columns = {t.get_text(): int(t.get_position()[0]) for t in ax.get_xticklabels()}
    rows = [int(t.get_position()[1]) for t in ax.get_yticklabels()]  # common, rare
    cells = {}
    for text in ax.texts:
        cells.setdefault(tuple(map(int, text.get_position())), []).append(
            text.get_text()
        )
    assert cells == {
        (columns["passed"], rows[0]): ["correct passes", "88"],
        (columns["flagged"], rows[0]): ["false alarms", "2"],
        (columns["passed"], rows[1]): ["misses", "4"],
        (columns["flagged"], rows[1]): ["hits", "6"],
    }


def test_alt_text_is_made_of_the_figures_own_words():
    figure, ax = plt.subplots()
    ax.plot([0, 1], label="plain")
    ax.set(title="It rises", xlabel="Month", ylabel="Recall"), ax.legend()
    alt = with_alt_text(figure)[1]["image/png"]["alt"]
    assert alt == "It rises. Across: Month. Up: Recall. Showing: plain."


def test_spread_puts_a_diamond_at_each_columns_mean():
    dots, diamonds = lab.plots.spread(DATA.X**2).collections
    assert np.allclose(diamonds.get_offsets()[:, 0], (DATA.X**2).mean())
    assert np.allclose(dots.get_offsets()[:, 0], (DATA.X**2).to_numpy().ravel())
