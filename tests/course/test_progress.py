import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import imbalance_lab as lab
from tools.build_lessons import LESSONS


def save(path, capsys, *attempts):
    """A notebook with only the words of each reply, as version 0.2 saved them."""
    cells = []
    for id, attempt in attempts:
        lab.exercise(id).check(attempt)
        shown = new_output("display_data", {"text/plain": capsys.readouterr().out})
        cells.append(new_code_cell(outputs=[shown]))
    nbformat.write(new_notebook(cells=cells), path)


def test_replies_are_counted_across_the_copies_of_a_lesson(tmp_path, capsys):
    wrong, task = (lambda y: 0), lab.exercise("01.4").answer
    first = ("01.1", 0.3), ("01.2", wrong), ("01.3", ...), ("01.4", task)
    save(tmp_path / "01_the_problem.ipynb", capsys, *first)
    save(tmp_path / "01_the_problem-fresh.ipynb", capsys, ("01.1", 0.25), ("01.4", ...))
    table = lab.progress(tmp_path)
    assert table.loc["01"].tolist() == ["The problem", 2, 1, 1, "01.2, 01.3"]
    assert table["solved"].sum() == 2


def test_the_lessons_as_shipped_have_everything_left():
    table = lab.progress(LESSONS)
    assert table[["solved", "tried"]].to_numpy().sum() == 0
    assert table.loc["02", "left"] == 4


def test_a_damaged_notebook_is_named_and_the_rest_are_counted(tmp_path, capsys):
    save(tmp_path / "mine.ipynb", capsys, ("00.1", 0.998))
    (tmp_path / "broken.ipynb").write_text("{")
    with pytest.warns(UserWarning, match=r"broken\.ipynb cannot be read"):
        assert lab.progress(tmp_path).loc["00", "solved"] == 1
    with pytest.raises(FileNotFoundError, match="no folder called 'nowhere'"):
        lab.progress("nowhere")


def test_a_reply_is_counted_by_its_codes_whatever_its_words(tmp_path, monkeypatch):
    outputs = []

    def display(data, raw, metadata):
        translated = {"text/plain": "Aufgabe gelöst"}
        outputs.append(new_output("display_data", translated, metadata=metadata))

    monkeypatch.setattr("IPython.get_ipython", object)
    monkeypatch.setattr("IPython.display.display", display)
    lab.exercise("00.1").check(0.998)
    lab.exercise("01.1").check(0.3)
    notebook = new_notebook(cells=[new_code_cell(outputs=outputs)])
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    table = lab.progress(tmp_path)
    assert (table.loc["00", "solved"], table.loc["01", "tried"]) == (1, 1)
