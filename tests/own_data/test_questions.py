"""Which questions are asked, and what the study does while they are open."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import ADASYN, SMOTE, RandomOverSampler
from pytest import approx

import imbalance_lab as lab
from benchmarks.known_tables import CLEAN, KINDS
from tests.own_data.tables import ask, compare, customers, known, labelled, plain

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]
PEOPLE, N = customers(), np.arange(1500)
CODE = "K" + PEOPLE["who"].astype(str)
TROUBLE = {
    "customers, by number": "groups",
    "patients, by code": "groups",
    "recordings, no id": "time",
    "recordings, no id, shuffled": "groups",
    "bad weeks": "time",
    "bad weeks, dates as numbers": "time",
    "sensors, no clock": "time",
    "a fading signal": "time",
    "a shifting signal, no date": "time",
    "young loans": "time",
    "a leak on rare rows": "leak",
    "a leak on common rows": "leak",
    "a leak in free text": "leak",
    "numbered after sorting": "leak",
    "copied rare rows": "oversampling",
    "after SMOTE": "oversampling",
    "blank means no": "blank_labels",
}


@pytest.mark.parametrize("kind", TROUBLE)
def test_a_troubled_table_gets_its_question_with_the_true_answer_on_offer(kind):
    questions, _ = ask(known(kind)[0])
    offered = [answer.arguments for answer in questions[TROUBLE[kind]].answers]
    assert TROUBLE[kind] == "oversampling" or KINDS[kind].answers in offered


def test_clean_tables_seldom_get_a_question():
    asked = [kind for kind in CLEAN if ask(known(kind)[0], **KINDS[kind].given)[0]]
    assert len(asked) <= 1, asked


@pytest.mark.parametrize("name", ["thyroid", "wine", "bank", "crashes", "heart"])
def test_these_shipped_tables_get_none(name):
    data = lab.load(name)
    assert ask(data.X.assign(rare=data.y))[0] == {}


def test_a_question_leads_the_verdict_and_each_call_gives_its_score():
    costs = lab.Costs(false_alarm=1, miss=6)
    study = compare(PEOPLE.assign(who=CODE), costs=costs, time=False)
    (question,) = study.questions
    yes, no = question.answers
    assert study.verdict[0].startswith("Open question: Are several rows about the same")
    assert study.cautions == study.verdict[:1]
    assert yes.roc_auc == study.estimate.roc_auc < no.roc_auc - 0.2
    for answer in (yes, no):
        assert f"ROC AUC {answer.roc_auc:.2f}" in study.verdict[0]
        assert answer.call in study.verdict[0]
        again = eval(answer.call, {"lab": lab, "table": PEOPLE.assign(who=CODE)})
        assert "groups" not in [each.code for each in again.questions]
        assert again.spec.costs == costs
        assert again.estimate.roc_auc == approx(answer.roc_auc, abs=0.06)


@pytest.mark.parametrize(
    ("cautious", "other", "voids", "worth_using", "words"),
    [
        (True, True, False, True, "Whatever your answer, the model is worth using"),
        (False, True, False, None, "depends on your answer"),
        (False, False, False, False, "Whatever your answer, the model is not worth"),
        (True, True, True, None, "Do not use the model yet"),
    ],
)
def test_one_status_drives_the_flag_the_words_and_the_report(
    cautious, other, voids, worth_using, words, tmp_path
):
    study = compare(known("a leak on rare rows")[0])
    (question,) = study.questions
    outcomes = zip(question.answers, (cautious, other), strict=True)
    answers = [replace(answer, worth_using=pays) for answer, pays in outcomes]
    rules = study.simple_rules.assign(gain_low=1 if cautious else -1)
    questions = [replace(question, answers=answers, voids_figures=voids)]
    study = replace(study, pays=cautious, simple_rules=rules, questions=questions)
    assert study.worth_using is worth_using
    assert words in study.verdict[1]
    assert words in study.save_report(tmp_path / "report.html").read_text("utf-8")


def test_one_line_says_what_was_answered_and_what_assumed():
    table = PEOPLE.assign(day=N)
    assumed = compare(plain()).verdict[-1]
    told = compare(table, groups="who", time="day", drop=[], prevalence=0.02).verdict[
        -1
    ]
    assert assumed.startswith("Assumed: the rows are independent; time plays no part;")
    assert "the table was not sampled" in assumed
    assert told == (
        "You said: 'who' says which rows belong together; 'day' gives the order in "
        "time; every column in use is known in time; the true share of cases is 2%."
    )


@pytest.mark.parametrize(
    ("table", "answers"),
    [
        (PEOPLE.assign(who=CODE), {"drop": "who"}),
        (PEOPLE.set_index("who").rename_axis(None), {}),
        (PEOPLE.assign(who=pd.to_datetime(PEOPLE["who"] % 9973, unit="D")), {}),
        (PEOPLE.assign(who="rec_" + CODE + "_" + N.astype(str)), {}),
    ],
    ids=["dropped", "the index", "a date of birth", "part of a code"],
)
def test_repeated_people_raise_a_question_wherever_their_name_is(table, answers):
    assert "groups" in ask(table, **answers)[0]


@pytest.mark.parametrize(("n_values", "asks"), [(19, False), (20, True)])
def test_a_column_with_few_values_is_taken_as_categories(n_values, asks):
    site = N % n_values
    table = labelled(
        0, -3 + 2.5 * (site % 2), site=[f"s{n}" for n in site], x=plain()["c"]
    )
    assert ("groups" in ask(table.sample(frac=1, random_state=0))[0]) == asks


def test_where_two_columns_could_name_the_person_both_are_offered():
    table = known("patients, by code")[0].assign(again=lambda t: t["patient"] + "x")
    question = ask(table)[0]["groups"]
    assert [answer.arguments["groups"] for answer in question.answers] == [
        "patient",
        "again",
        False,
    ]


def test_an_answer_is_never_asked_for_again():
    table = known("bad weeks")[0].assign(who=lambda t: t["day"].astype(str) + "x")
    assert ask(table, groups=False, time=False)[0] == {}


FORMS_OF_A_DAY = {
    "a date": lambda day: {"day": day},
    "an Excel number": lambda day: {
        "day": day.astype("int64") // (86_400 * 10**6) + 25_569
    },
    "seconds": lambda day: {"day": day.astype("int64") // 10**6 + np.arange(len(day))},
    "month and day": lambda day: {"month": day.dt.month, "day": day.dt.day},
}


@pytest.mark.parametrize("form", FORMS_OF_A_DAY)
def test_bad_weeks_promise_no_more_than_next_year_gives(form):
    table, new = (
        rows.sort_values("day", ignore_index=True).pipe(
            lambda t: t.assign(**FORMS_OF_A_DAY[form](t["day"].dt.as_unit("us")))
        )
        for rows in known("bad weeks", n_fresh=10_000)
    )
    study = compare(table, models=None)
    got = lab.Sweep(new["rare"], study.model.predict_proba(new)[:, 1]).roc_auc
    assert "time" in [question.code for question in study.questions]
    assert study.estimate.roc_auc < got + 0.08
    assert study.worth_using is None


def test_loans_that_are_newer_than_any_in_the_table_are_not_taken_for_safe():
    table, new = known("young loans", n_fresh=10_000)
    study = compare(table)
    recall = study.model.predict(new)[new["rare"] == 1].mean()
    assert recall == approx(study.estimate.recall, abs=0.15)


def test_a_date_of_birth_gets_a_question_and_stays_in_the_model():
    table, new = (
        rows.assign(
            a=pd.Timestamp("1970") - pd.to_timedelta((5000 * rows["a"]).round(), "D")
        )
        for rows in (plain(), plain(5000, seed=1))
    )
    study = compare(table)
    assert study.questions[0].columns == ["a"]
    assert lab.Sweep(new["rare"], study.model.predict_proba(new)[:, 1]).roc_auc > 0.82


def test_cases_that_all_fall_on_one_day_cannot_be_tested_on_later_ones():
    table = plain().assign(day=pd.to_datetime(N % 10, unit="D"))
    table["rare"] = (N % 10 == 4) & (table["a"] > 0)
    study = compare(table, keep="day")
    assert "too short a time" in study.verdict[0]
    assert study.worth_using is None


@pytest.mark.parametrize(
    ("sampler", "how"),
    [
        (RandomOverSampler(random_state=0), "copies"),
        (RandomOverSampler(sampling_strategy=0.2, random_state=0), "copies"),
        (SMOTE(random_state=0), "rows that lie between"),
        (SMOTE(sampling_strategy=0.25, random_state=0), "rows that lie between"),
        (ADASYN(random_state=0), "rows that lie between"),
    ],
    ids=lambda given: str(given)[:45],
)
def test_an_oversampled_table_promises_nothing(sampler, how):
    X, y = sampler.fit_resample(plain().drop(columns="rare"), plain()["rare"])
    study = compare(
        X.round(4).assign(rare=y, n=np.random.default_rng(0).permutation(len(y)))
    )
    assert study.worth_using is None
    assert f"full of {how}" in repr(study)
    assert "Do not use the model yet" in repr(study)
    assert "expect" not in repr(study)


def test_copies_of_both_classes_are_no_oversampling():
    assert ask(pd.concat([plain(600)] * 6, ignore_index=True))[0] == {}


@pytest.mark.parametrize("seed", [6, 23])
def test_round_salaries_with_25_rare_rows_are_no_oversampling(seed):
    rng, n = np.random.default_rng(seed), 1500
    low = rng.lognormal(11.2, 0.5, n).round(-4) + 1000 * rng.binomial(9, 0.05, n)
    region = np.where(
        rng.random(n) < 0.85, rng.integers(1, 4, n), rng.integers(4, 3000, n)
    )
    table = pd.DataFrame(
        {"low": low, "high": low + rng.choice([1, 2, 3, 5], n) * 10_000}
    )
    table = table.assign(region=region, advert=-rng.lognormal(12, 1.6, n).round())
    assert "oversampling" not in ask(table.assign(rare=rng.permutation(n) < 25))[0]


def test_150_rows_of_200_columns_of_noise_name_no_person():
    X = np.random.default_rng(0).normal(size=(150, 200)).round(3)
    table = pd.DataFrame(X).assign(
        rare=labelled(0, -2 + 1.5 * X[:, 0], a=X[:, 0])["rare"]
    )
    assert ask(table)[0] == {}


def test_a_leak_that_takes_two_columns_leads_the_verdict_until_it_is_answered():
    table = plain().assign(d=lambda rows: rows["c"] + 1.5 * rows["rare"])
    study = compare(table)
    (question,) = study.questions
    assert (question.code, sorted(question.columns[:2])) == ("near_perfect", ["c", "d"])
    assert (study.worth_using, study.left_out) == (None, {})
    assert question.answers[1].roc_auc < 0.95
    assert compare(table, **question.answers[0].arguments).worth_using is True


def test_with_no_prices_a_weak_model_gets_the_question_of_what_errors_cost():
    a = plain(6000)["a"]
    table = labelled(0, -0.5 + 0.3 * a, a=a)
    study = compare(table)
    (question,) = study.questions
    assert (question.code, study.worth_using) == ("prices", None)
    assert "decision curve puts it ahead" in question.evidence
    for answer in question.answers:
        assert compare(table, **answer.arguments).worth_using is answer.worth_using


def test_a_mark_for_none_that_fills_most_rows_is_not_offered_as_a_person():
    table = PEOPLE.assign(days=np.where(PEOPLE["who"] % 4, -1, PEOPLE["who"] // 1000))
    assert ask(table)[0]["groups"].columns == ["who"]
