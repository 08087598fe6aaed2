"""The manifest agrees with the lessons, and every list of lessons with the manifest."""

from dataclasses import replace

import pytest

from imbalance_lab import copies
from imbalance_lab.course.manifest import LESSONS
from publish import site
from publish.lessons import stored
from tests.every import every_lesson
from tools import write_lists
from tools.build_lessons import scripts

NAMES = [lesson.name for lesson in LESSONS]


def test_it_lists_every_script_notebook_and_folder_in_order():
    folders = sorted((copies.PACKAGE / "course").glob("lesson*/exercises.py"))
    assert [script.stem for script in scripts()] == NAMES
    assert [notebook.stem for notebook in copies.lessons()] == NAMES
    assert [file.parent.name.removeprefix("lesson") for file in folders] == NAMES


@every_lesson
def test_a_lesson_opens_with_its_title(lesson):
    opening = stored(lesson.number).cells[0].source
    assert opening.startswith(f"# {lesson.number} · {lesson.title}")
    assert set(lesson.paths) <= {"short", "term"}


def test_the_written_lists_are_up_to_date():
    assert list(write_lists.outdated()) == [], "Build any lesson to write them again."


@pytest.fixture
def with_a_new_lesson(monkeypatch):
    about = {"teaches": "New things", "question": "What is new?", "part": "More"}
    new = replace(LESSONS[1], name="98_new", title="New", paths=[], **about)
    monkeypatch.setattr(write_lists, "LESSONS", [*LESSONS, new])
    monkeypatch.setattr(site, "LESSONS", [*LESSONS, new])


def test_one_new_entry_reaches_every_list(with_a_new_lesson):
    readme, first_lesson, notes = write_lists.outdated().values()
    assert "\n| | [98 New](lessons/98_new.ipynb) | New things |\n\n" in readme
    assert "\n# | | [98 New](98_new.ipynb) | What is new? |\n#\n" in first_lesson
    assert "\n\n## 98 New\n\n- **Aims:** " in notes
    assert site.contents()[site.ROOT / "lessons" / "98_new.ipynb"] == "More"
