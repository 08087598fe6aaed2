"""Each "your turn" passes any sound way and names each likely mistake, by any seed."""

import os
from dataclasses import replace

import numpy as np
import pytest

import imbalance_lab as lab
from imbalance_lab.practice.catalogue import lesson_numbers
from tests.practice.attempts import (
    after_launch,
    decisions,
    first_models,
    in_the_field,
    larger_jobs,
)

SOUND = first_models.SOUND | decisions.SOUND | larger_jobs.SOUND | in_the_field.SOUND
WRONG = first_models.WRONG | decisions.WRONG | larger_jobs.WRONG | in_the_field.WRONG
SOUND, WRONG = SOUND | after_launch.SOUND, WRONG | after_launch.WRONG
IDS = [f"{number}.4" for number in lesson_numbers()[1:]]
every_task = pytest.mark.parametrize("id", IDS)
every_seed = pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 3))))


@every_task
def test_the_solution_runs_as_shown_and_is_held_against_a_baseline(id):
    task, names = lab.exercise(id), {}
    exec(task.solution_code, names)
    feedback = task.grade(names[task.answer.__name__])
    assert feedback.status == "correct", feedback.message
    assert "Any" not in task.solution_code
    assert task.answer(*task.example) is not None


@every_seed
@every_task
def test_sound_answers_pass(id, seed):
    task = replace(lab.exercise(id), seed=seed)
    assert len(SOUND[id]) >= 3
    replies = map(task.grade, [task.answer, *SOUND[id]])
    assert [
        (n, r.message) for n, r in enumerate(replies) if r.status != "correct"
    ] == []


@every_seed
@every_task
def test_each_likely_mistake_is_named(id, seed):
    task = replace(lab.exercise(id), seed=seed)
    replies = [(words, task.grade(attempt)) for attempt, words in WRONG[id]]
    missed = [(w, r) for w, r in replies if r.status != "wrong" or w not in r.message]
    assert missed == []


@every_task
@pytest.mark.parametrize("junk", [lambda *a: "text", lambda *a: (1, 2, 3), len, 0.5])
def test_junk_is_wrong_and_never_raises(id, junk, capsys):
    lab.exercise(id).check(junk)
    assert capsys.readouterr().out.startswith("✗")


def test_an_error_is_shown_with_the_learners_own_line():
    def attempt(X, y):
        return X["no such column"]

    reply = lab.exercise("01.4").grade(attempt).message
    assert "KeyError" in reply
    assert 'The line was `return X["no such column"]`' in reply


def test_a_frame_with_a_gap_left_is_not_attempted():
    def attempt(X, y):
        model = ...
        return model.fit(X, y)

    assert lab.exercise("06.4").grade(attempt).status == "not attempted"


def test_checking_changes_neither_the_tables_nor_the_learners_luck(capsys):
    def vandal(X, y):
        print("hello")
        answer = lab.exercise("01.4").answer(X.copy(), y.copy())
        X.iloc[:], y.iloc[:] = 0, 0
        return answer

    legacy = np.random
    legacy.seed(5)
    expected = legacy.random()
    legacy.seed(5)
    assert lab.exercise("01.4").grade(vandal).status == "correct"
    assert legacy.random() == expected
    assert capsys.readouterr().out == "hello\n"
