"""Every exercise and quiz of every lesson."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import imbalance_lab as lab
from imbalance_lab.notes import as_html
from imbalance_lab.practice import answer_key
from imbalance_lab.practice.catalogue import lesson_content, lesson_numbers

EXERCISES = [each for n in lesson_numbers() for each in lesson_content(n).EXERCISES]
QUESTIONS = [each for n in lesson_numbers() for each in lesson_content(n).QUESTIONS]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)
every_lesson = pytest.mark.parametrize("number", lesson_numbers())


@every_exercise
def test_the_solution_as_shown_passes(exercise):
    names = {"np": np, "pd": pd, "lab": lab}
    if exercise.cases:
        exec(exercise.solution_code, names)
        attempt = names[exercise.answer.__name__]
        assert len(exercise.cases) >= 2
    else:
        attempt = eval(exercise.solution_code)
    assert exercise.grade(attempt).status == "correct"
    assert len(exercise.hints) >= 2


@every_exercise
def test_each_known_mistake_gets_its_own_message(exercise):
    messages = [message for _, message in exercise.mistakes]
    assert len(set(messages)) == len(messages) >= 2
    for attempt, message in exercise.mistakes:
        feedback = exercise.grade(attempt)
        assert feedback.status == "wrong", message
        assert message in feedback.message


@every_exercise
@pytest.mark.parametrize("junk", ["text", [1, [2]], object(), lambda *a: 1 / 0, len])
def test_junk_is_wrong_and_never_raises(exercise, junk, capsys):
    exercise.check(junk)
    assert capsys.readouterr().out.startswith("✗")


@every_lesson
def test_every_option_explains_itself_when_clicked(number):
    quiz = lab.quiz(number)
    html = quiz._repr_html_()
    folds = iter(re.findall(r"<summary.*?>(.*?)</summary>(.*?)</details>", html))
    for question, options in zip(quiz.questions, quiz.options, strict=True):
        assert len({why for _, why in options}) == 1 + len(question.wrong) >= 3
        for (text, why), (shown, reply) in zip(options, folds, strict=False):
            is_right = (text, why) == question.right
            assert shown == as_html(text)
            assert as_html(f"{'Yes' if is_right else 'No'}. {why}") in reply
            assert ("✓" in reply) == is_right
            assert len(why) > 15
    assert html.count("<details>") == sum(map(len, quiz.options))


def test_position_does_not_give_the_answers_away():
    places = Counter()
    for quiz in map(lab.quiz, lesson_numbers()):
        pairs = zip(quiz.options, quiz.questions, strict=True)
        here = [options.index(question.right) for options, question in pairs]
        assert len(set(here)) > 1
        places.update(here)
    assert max(places.values()) < 0.45 * len(QUESTIONS)


@pytest.mark.parametrize("pick", [max, min])
def test_length_does_not_give_the_answers_away(pick):
    def wins(question):
        options = [*question.wrong, question.right]
        return pick(options, key=lambda option: len(option[0])) == question.right

    assert sum(map(wins, QUESTIONS)) < 0.45 * len(QUESTIONS)


def test_the_answer_key_is_saved_as_utf8(tmp_path):
    answer_key.main(["--to", str(tmp_path / "key.md")])
    assert "€" in (tmp_path / "key.md").read_text("utf-8")


def test_the_answer_key_has_every_answer(capsys):
    answer_key.main([])
    key = capsys.readouterr().out
    assert all(exercise.solution_code in key for exercise in EXERCISES)
    assert all(f"**Right:** {question.right[0]}." in key for question in QUESTIONS)
    assert key.count("**Right:**") == len(QUESTIONS)
