"""The kernel's side of the player, and recordings. tests/browser has the other side."""

import io
import json
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image

import imbalance_lab as lab
from imbalance_lab.widgets import player
from imbalance_lab.widgets.base import Explorer
from imbalance_lab.widgets.controls import slider, switch
from tests.widgets.examples import make


class Line(Explorer):
    """A level line. Its height counts only while it is on."""

    def __init__(self):
        self.calls = []
        super().__init__(on=switch("On", True), height=slider("Height", 1, 0, 2, 0.5))

    def backdrop(self, figure):
        self.ax = figure.subplots()
        self.ax.set_ylim(-1, 3)

    def draw(self, on, height):
        self.calls.append((on, height))
        self.controls["height"].disabled = not on
        self.numbers = {"height": on * height}
        self.ax.axhline(on * height, color="red")
        return f"At {self.numbers['height']:g}."


def ask(explorer, setting, ahead=True, scale=1):
    sent = []
    explorer.widget.send = sent.append
    request = {"id": 7, "setting": setting, "scale": scale, "ahead": ahead}
    explorer.widget._handle_custom_msg(request, [])
    (reply,) = sent
    return reply["frame"]


def pixels(*layers):
    files = (io.BytesIO(x) if isinstance(x, bytes) else urlopen(x) for x in layers)
    images = [Image.open(file).convert("RGBA") for file in files]
    return np.asarray(Image.alpha_composite(images[0], images[-1]))


def test_a_frame_over_the_backdrop_is_the_picture():
    explorer = make("ThresholdExplorer")
    frame = ask(explorer, [20])
    explorer.controls["threshold"].value = 0.2
    assert frame["summary"] == explorer.summary
    backdrops = explorer.widget.plan["backdrops"]
    assert (pixels(backdrops[0], frame["picture"]) == pixels(explorer.png)).all()
    sharp = pixels(backdrops[1], ask(explorer, [20], scale=2)["picture"])
    assert sharp.shape[1] == 2 * pixels(explorer.png).shape[1]


def test_fetching_ahead_changes_nothing_that_python_can_see():
    line = Line()
    assert line.calls == [(True, 1)]
    before = line.png
    assert ask(line, [0, 4])["idle"] == [False, True]
    assert not line.controls["height"].disabled
    assert (line.numbers, line.summary, line.png) == ({"height": 1}, "At 1.", before)


def test_nothing_is_fetched_ahead_while_a_cell_runs(monkeypatch):
    line = Line()
    monkeypatch.setattr(player.Cells, "running", True)
    assert ask(line, [1, 0]) is None
    assert ask(line, [1, 0], ahead=False)["summary"] == "At 0."
    assert len(line.calls) == 2


def test_each_side_follows_the_other():
    line = Line()
    line.widget.set_state({"setting": [1, 4]})
    assert (line.controls["height"].value, len(line.calls)) == (2, 1)
    assert line.numbers == {"height": 2}
    line.controls["height"].value = 0.7  # between two steps
    assert line.widget.setting == line.widget.frame["setting"] == [1, 1.4]
    assert (line.summary, line.widget.frame["labels"][1]) == ("At 0.7.", "0.7")


def test_an_error_shows_in_the_widget_until_it_is_over():
    explorer = make("ThresholdExplorer")
    sweep, explorer.sweep = explorer.sweep, None
    explorer.controls["threshold"].value = 0.1
    assert "AttributeError" in explorer.widget.frame["error"]
    assert (type(explorer.error), explorer.numbers) == (AttributeError, {})
    explorer.sweep = sweep
    explorer.controls["threshold"].value = 0.2
    assert explorer.error is None


def test_a_drag_sets_the_value_that_lies_under_it():
    explorer = lab.widgets.ThresholdExplorer([0, 1], [0.2, 0.8])
    (drag,) = explorer.widget.plan["drags"]
    low, high = explorer.scores.get_xlim()
    assert drag["places"][30] == pytest.approx((0.3 - low) / (high - low))


def test_a_recording_holds_every_setting_and_each_distinct_frame_once(tmp_path):
    line = Line()
    assert line.record(tmp_path / "line") == tmp_path / "line/index.html"
    index = json.loads((tmp_path / "line/frames.json").read_text())
    said = {s: index["frames"][n]["summary"] for s, n in index["settings"].items()}
    assert said == {
        f"{on},{n}": f"At {on * n / 2:g}." for on in (0, 1) for n in range(5)
    }
    assert (
        len(line.calls) == 1 + 6
    )  # Being off is drawn once, and looks like a height of 0.
    assert len(list((tmp_path / "line/frames").iterdir())) == 5
    assert line.record(tmp_path / "line").exists()


def test_a_recording_overwrites_nothing_else(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="holds other files"):
        Line().record(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
