import itertools
from html import escape

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from imbalance_lab.display import WIDGET_VIEW
from imbalance_lab.widgets.controls import labelled_options
from tests.widgets.examples import PICTURES, make

# ipywidgets 7 has deprecations of its own.
pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings(
        "error", "ignore::DeprecationWarning:(ipywidgets|traitlets).*"
    ),
]
every_widget = pytest.mark.parametrize("name", PICTURES)


def values_to_try(control):
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if hasattr(control, "min"):
        return [control.min, control.max]
    values = [value for _, value in labelled_options(control)]
    is_slider = isinstance(control, ipywidgets.SelectionSlider)
    return [values[0], values[-1]] if is_slider else values


@every_widget
def test_each_control_changes_the_picture_and_leaves_no_trace(name):
    explorer = make(name)
    opening, numbers = explorer.png, repr(explorer.numbers)
    seen = {numbers}
    assert opening.startswith(b"\x89PNG")
    for label, control in explorer.controls.items():
        start, pictures = control.value, []
        for value in values_to_try(control):
            control.value = value
            assert explorer.error is None, (label, control.value)
            pictures.append(explorer.png)
            seen.add(repr(explorer.numbers))
        assert len(set(pictures)) == len(pictures), label
        control.value = start
        assert (explorer.png, repr(explorer.numbers)) == (opening, numbers), label
    assert seen != {numbers}, "Its numbers do not follow its controls."
    assert plt.get_fignums() == []


@every_widget
def test_no_combination_of_extremes_breaks(name):
    explorer = make(name)
    controls = explorer.controls.values()
    for corner in itertools.product(*map(values_to_try, controls)):
        for control, value in zip(controls, corner, strict=True):
            control.value = value
            assert explorer.error is None, corner
        assert " nan" not in explorer.summary


@every_widget
def test_it_carries_a_still_with_alt_text(name):
    explorer = make(name)
    data, _ = explorer._repr_mimebundle_()
    assert {WIDGET_VIEW, "image/png"} <= set(data)
    assert f'alt="{escape(explorer.summary)}"' in data["text/html"]
    assert "Run → Run All Cells" in data["text/html"]


@every_widget
def test_each_panel_fits_a_phone_and_no_drawing_crosses_a_cut(name):
    explorer = make(name)
    plan = explorer.widget.plan
    boxes = [box for row in plan["rows"] for box in row]
    assert len(boxes) == len(explorer._figure.axes)
    assert max(width for _, _, width, _ in boxes) <= 385
    ends = [
        range(len(c["options"])) if c["kind"] == "menu" else (0, len(c["options"]) - 1)
        for c in plan["controls"]
    ]
    for setting in list(itertools.product(*ends))[
        :: 1 + 4 * (name == "SamplerPlayground")
    ]:
        pixels = explorer._paint(list(setting), 1)
        for x, y, width, height in boxes:
            panel = pixels[y : y + height, x : x + width]
            edges = (panel[:1], panel[-1:], panel[:, :1], panel[:, -1:])
            assert min(edge.min() for edge in edges) > 200, (setting, x, y)
