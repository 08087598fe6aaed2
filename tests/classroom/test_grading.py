"""The real nbgrader, from generating the assignments to a grade sheet."""

import csv
import sqlite3
import zipfile
from collections import defaultdict

import nbformat
import pytest

from classroom.new_course import create
from tests.classroom.handing_in import answers, nbgrader, submission

NAMES = ["hw1", "hw2", "hw3", "hw4"]
BLANK = "raise NotImplementedError"
MODEL = "model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())"
CUT = "1 / (1 + miss)"
COUNTS = 'n = train["breaks"].value_counts()\n    from imblearn import over_sampling as o, under_sampling as u\n    '


def remedy(steps):
    model = f"model = make_pipeline(SimpleImputer(), StandardScaler(), {steps})"
    return {MODEL: COUNTS + model, CUT: "0.5"}


# Each student's changes to the solutions, and the tests that they should then fail.
STUDENTS = {
    "leaky": {
        "hw2": (
            {
                "StandardScaler().fit(X[train])": "StandardScaler().fit(X)",
                "    return threshold, lab": "    threshold = lab.Sweep(y_test, scores).best_f1().threshold\n    return threshold, lab",
            },
            {"out-of-fold-scaler", "honest-f1-test"},
        ),
        "hw3": (
            {
                '"oil_heat"]': '"oil_heat", "repair_hours"]',
                "import GroupKFold": "import KFold as GroupKFold",
            },
            {"decide-no-leak", "decide-price", "cost-folds"},
        ),
    },
    "resamples_first": {
        "hw2": (
            {"(scale.transform(X[train]), y[train])": "(scale.transform(X), y)"},
            {"out-of-fold-sampler", "out-of-fold-scaler"},
        ),
    },
    "hard_codes": {
        "hw1": (
            {
                "    passed = ": "    return 5 / 6\n    passed = ",
                "    harmless, d": "    return 0.5\n    harmless, d",
                "    def cost(t)": "    return 0.3 if miss == 10 else 0.9\n    def cost(t)",
            },
            {
                "pass-reliability-test",
                "best-recall-test",
                "cheapest-search",
                "cheapest-nothing",
            },
        ),
    },
    "a_loop": {
        "hw1": (
            {"    passed = ": "    while True: pass\n    passed = "},
            {"pass-reliability-test"},
        )
    },
    "corrects_twice": {
        "hw3": (
            {"LogisticRegression())": 'LogisticRegression(class_weight="balanced"))'},
            {"decide-price"},
        )
    },
    "looks_ahead": {
        "hw3": (
            {
                "    known = ": '    train, new = (t.assign(usual=t.groupby("turbine")["vibration"].transform("mean")) for t in (train, new))\n    known = ',
                '"oil_heat"]': '"oil_heat", "usual"]',
            },
            {"decide-no-leak"},
        )
    },
    "trusts_the_feed": {"hw4": ({"> 0.3 *": "> 1e9 *"}, {"worst-months"})},
    "copies_lesson_21": {
        "hw4": (
            {", leak]": ', "card_replaced"]'},
            {"beats-tutorial", "beats-baseline", "no-leak"}
            | {"closes-the-gap", "worst-months"},
        )
    },
    "leaks_and_ignores_prices": {
        "hw4": (
            {
                ", leak]": "]",
                "    return worth.": "    worth[:] = risk\n    return worth.",
            },
            {"no-leak", "closes-the-gap", "worst-months"},
        )
    },
    "weights": {
        "hw3": (remedy("LogisticRegression(class_weight={0: 1, 1: miss})"), set())
    },
    "smote": {
        "hw3": (
            remedy("o.SMOTE(sampling_strategy={1: n[1] * miss}), LogisticRegression()"),
            set(),
        )
    },
    "drops": {
        "hw3": (
            remedy(
                "u.RandomUnderSampler(sampling_strategy={0: n[0] // miss}), "
                "LogisticRegression()"
            ),
            set(),
        )
    },
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    create(folder)
    for name in NAMES:
        assert nbgrader(folder, "generate_assignment", name).returncode == 0
        blank = (folder / "release" / name / f"{name}.ipynb").read_text("utf-8")
        files = {"blank": blank, "solution": submission(folder, name, {})}
        files |= {
            who: submission(folder, name, work[name][0])
            for who, work in STUDENTS.items()
            if name in work
        }
        if name == "hw1":
            files["a_crash"] = submission(
                folder,
                name,
                {"    passed = ": "    import os; os._exit(1)\n    passed = "},
            )
            files["a_broken_file"] = blank[:500]
        with zipfile.ZipFile(
            folder / "downloaded" / name / "archive/all.zip", "w"
        ) as archive:
            for who, text in files.items():
                archive.writestr(f"{who}_{name} (1).ipynb", text)
        assert nbgrader(folder, "zip_collect", name).returncode == 0
        graded = nbgrader(folder, "autograde", name, "--ExecutePreprocessor.timeout=20")
        (folder / f"{name}.log").write_text(graded.stderr)
    assert nbgrader(folder, "export").returncode == 0
    return folder


def marks(course):
    with (course / "grades.csv").open() as file:
        return {
            (r["student_id"], r["assignment"]): float(r["score"])
            for r in csv.DictReader(file)
        }


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_gets_full_marks_and_the_blank_none(course, name):
    assert (marks(course)["solution", name], marks(course)["blank", name]) == (10, 0)


@pytest.mark.parametrize("name", NAMES)
def test_the_released_notebook_holds_no_solution_or_hidden_test(course, name):
    released, source = (
        nbformat.read(course / stage / name / f"{name}.ipynb", 4)
        for stage in ("release", "source")
    )
    for cell in answers(released):
        assert cell.source.splitlines()[1:] == ["    # Your code here", f"    {BLANK}"]
    for cell, whole in zip(released.cells, source.cells, strict=True):
        if "HIDDEN" in whole.source:
            assert cell.source.strip() == whole.source.partition("### BEGIN")[0].strip()


def test_a_wrong_method_loses_the_right_points_and_any_remedy_may_win(course):
    query = """
        select student_id, assignment.name, base_cell.name from grade
        join base_cell on base_cell.id = cell_id
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment s on s.id = submitted_notebook.assignment_id
        join assignment on assignment.id = s.assignment_id where auto_score = 0"""
    failed = defaultdict(set)
    for who, name, test in sqlite3.connect(course / "gradebook.db").execute(query):
        failed[who, name].add(test)
    for who, work in STUDENTS.items():
        for name, (_, expected) in work.items():
            assert failed[who, name] == expected, (who, name)
            assert (marks(course)[who, name] == 10) == (not expected)


def test_a_crash_or_a_loop_does_not_stop_the_rest(course):
    assert (marks(course)["a_loop", "hw1"], marks(course)["a_crash", "hw1"]) == (8, 0)
    log = (course / "hw1.log").read_text()
    for who in ("a_crash", "a_broken_file"):
        assert f"error processing assignment 'hw1' for student '{who}'" in log
