"""Each thing that a lesson says to try in a widget is tried by one of its tests."""

import re

from publish.lesson_widgets import widget_places
from publish.lessons import stored
from tests.every import every_lesson, own_tests


def quotes_of(number):
    """The words that the lesson's tests say they back."""
    tests = vars(own_tests(number)).items()
    return [
        quote
        for name, test in tests
        if name.startswith("test_")
        for mark in getattr(test, "pytestmark", [])
        if mark.name == "backs"
        for quote in mark.args
    ]


def one_line(text):
    return " ".join(text.split())


@every_lesson
def test_each_quote_that_a_test_backs_is_in_the_lesson(lesson):
    prose = one_line(" ".join(cell.source for cell in stored(lesson.number).cells))
    for quote in quotes_of(lesson.number):
        assert quote in prose, "The lesson has changed. Check the test, and its quote."


@every_lesson
def test_each_suggestion_above_a_widget_is_backed(lesson):
    cells, quotes = stored(lesson.number).cells, quotes_of(lesson.number)
    for place in widget_places(lesson.number):
        for bullet in re.findall(r"(?m)^- .*(?:\n  .*)*", cells[place - 1].source):
            is_backed = any(quote in one_line(bullet) for quote in quotes)
            assert is_backed, f"No test has a @pytest.mark.backs(...) for: {bullet}"
