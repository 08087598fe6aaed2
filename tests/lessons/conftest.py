import pytest

from tests.every import lesson_in_name
from tests.lessons.widget_trials import opened


@pytest.fixture
def at(request, tmp_path, monkeypatch):
    """Sets the controls of this lesson's widget, and gives its numbers and sentence.

    A control that is not named goes back to where the lesson has it.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    widget, first = opened(lesson_in_name(request.path))

    def set_controls(**values):
        for name, value in (first | values).items():
            widget.controls[name].value = value
            assert widget.controls[name].value == value
        return dict(widget.numbers, sentence=widget.summary)

    return set_controls
