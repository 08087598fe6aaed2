"""The target, and each column's role."""

import numpy as np
import pandas as pd
import pytest

import imbalance_lab as lab
from tests.study.tables import compare, labelled, plain, saved_and_read, settle

pytestmark = pytest.mark.filterwarnings("error")
DATA = lab.simulate(1000, prevalence=0.1)
TABLE, Y, N = DATA.frame, DATA.y.to_numpy(), np.arange(1000)
MIXED = np.random.default_rng(1).permutation(1000)


def rows(table, **options):
    return settle(table, **options)[0]


def test_spellings_are_one_label_and_gaps_are_counted():
    yes, no = np.array([["Yes", "Yes", "yes ", " YES"], ["no", "no", "No", "no "]])[
        :, N % 4
    ]
    labels = (
        pd.Series(np.where(Y, yes, no))
        .mask(N < 10)
        .mask(N == 10, " ")
        .mask(N == 11, "n/a")
    )
    found = rows(TABLE.assign(rare=labels))
    assert found.labels.tolist() == ["no", "Yes"]
    assert (found.y == Y[12:]).all()
    assert "no label: 12." in found.notes[0]


@pytest.mark.parametrize(
    ("labels", "pos_label", "positive"),
    [
        (1 - Y, None, 0),
        (Y.astype(bool), None, True),
        (pd.array(Y + 1, "Int64"), None, 2),
        (Y.astype(float), "1", 1.0),
        (pd.Categorical(np.where(Y, "+", "-")), None, "+"),
        (np.where(Y, "major", np.array(["minor", "-"])[N % 2]), "major", "major"),
        (
            np.where(Y, np.array(["worn", "broken"])[N % 2], "ok"),
            ["Worn", "broken"],
            "broken or worn",
        ),
    ],
)
def test_the_positive_class(labels, pos_label, positive):
    found = rows(TABLE.assign(rare=labels), pos_label=pos_label)
    assert found.labels[1] == positive
    assert (found.y == Y).all()


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("Unnamed: 0", N, "counts the rows"),
        ("shuffled", MIXED + 5000, "counts the rows"),
        ("restarts", N % 400, "counts the rows"),
        (
            "sampled",
            np.sort(np.random.default_rng(0).permutation(5000)[:1000]),
            "counts",
        ),
        ("contact", [f"{n}@example.org" for n in N], "like an identifier"),
        ("CLIENTNUM", 708_000_000 + MIXED * 97_711, "like an identifier"),
        ("weight", [f"{n / 10} kg" for n in MIXED % 300], "numbers with a unit"),
        ("sum", [f"R {n}.25" for n in MIXED], "numbers with a unit"),
        ("area", [f"{n} 380,25 m²" for n in MIXED], "numbers with a unit"),
        ("country", "UK", "the same in every row"),
        (
            "status",
            np.where(Y, "gone", "here"),
            "100 of the 100 rows where it is 'gone'",
        ),
        ("failure mode", Y * (N % 3 == 0), "where it is '1'"),
        ("closed on", np.where(Y, MIXED / 7, np.nan), "where it is not empty"),
        ("code", np.where(Y * (N % 2), -1, MIXED / 7), "where it is '-1.0'"),
        ("refund", Y * (MIXED + 0.5), "where it is not '0.0'"),
        ("grade", Y + MIXED / 2000, "separates the classes perfectly"),
    ],
)
def test_what_is_left_out_and_keep_brings_it_back(name, column, reason):
    table = TABLE.assign(**{name: column})
    (left_out,) = rows(table).reasons.items()
    assert left_out[0] == name
    assert reason in left_out[1]
    assert (name in rows(table, keep=name).columns().kinds) == (name != "country")


def test_honest_columns_stay():
    honest = {
        "number of children": N % 7,
        "amount paid": MIXED % 300,
        "shop": (MIXED % 200).astype(str),
    }
    honest["income"] = np.random.default_rng(0).integers(10_000, 900_000, 1000)
    assert rows(TABLE.assign(**honest)).reasons == {}


@pytest.mark.parametrize(
    "name", ["thyroid", "shuttle", "satellite", "wine", "bank", "crashes", "heart"]
)
def test_no_shipped_table_gets_a_false_alarm(name):
    data = lab.load(name)
    extra = data.frame.filter(["duration", "injury_severity"])
    found = rows(data.X.join(extra).assign(rare=data.y))
    leaks = ["injury_severity"] * (name == "crashes")
    assert list(found.reasons) == leaks
    assert [finding.names for finding in found.findings] == [leaks] * len(leaks)


@pytest.mark.parametrize("as_words", [False, True])
def test_the_top_of_a_graded_scale_is_no_leak(as_words):
    grade = np.random.default_rng(0).geometric(0.35, 1000).clip(1, 9)
    table = labelled(0, 1.8 * (grade - 5), grade=grade, x=TABLE["x1"])
    assert table["rare"][grade > 6].mean() > 0.95
    if as_words:
        table["grade"] = [chr(96 + g) * 3 for g in grade]
    assert rows(table).reasons == {}


def test_a_strong_number_is_kept_whatever_its_name_or_order():
    rng = np.random.default_rng(0)
    calls = rng.poisson(rng.gamma(2, 12, 2000))
    miles = np.sort(rng.integers(100_000, 900_000, 2000))
    risk = -5 + (calls - 24) / 10 + miles / 2e5
    found = rows(labelled(0, risk, NO=calls, customer_id=miles))
    assert (found.reasons, found.findings) == ({}, [])


def test_a_column_that_helps_is_not_left_out_in_silence():
    stacked = pd.concat(
        part.reset_index(drop=True) for _, part in plain().groupby("rare")
    )
    study = compare(stacked.reset_index(names="row"))
    assert study.verdict[0].startswith("With 'row' left out, the model is worth")
    ((_, _, fall),) = study.findings
    assert fall.before > fall.after + 0.05
    both_ways = f"is {fall.before:.2f}, and without, {fall.after:.2f}"
    assert both_ways in study.verdict[1]
    assert "keep=" in study.verdict[1]


@pytest.mark.parametrize(
    ("write", "odd", "read_as"),
    [
        (lambda v: f"{v:.2f}".replace(".", ","), "offen", np.nan),
        (lambda v: f"{v:,.2f}", "pending", np.nan),
        (lambda v: f"{v:.1f}", ">5000", 5000),
    ],
)
def test_one_odd_cell_leaves_a_number_a_number(write, odd, read_as):
    amounts = 990 + 2.5 * (MIXED % 700)
    cells = pd.Series(map(write, amounts)).mask(N == 3, odd)
    found = rows(saved_and_read(TABLE.assign(amount=cells)))
    np.testing.assert_allclose(
        found.values["amount"], np.where(N == 3, read_as, amounts)
    )
    assert repr(odd) in found.notes[0]


def test_a_column_read_as_text_stays_text_also_under_another_name():
    codes = TABLE.assign(diag=np.where(N % 50, 100 + MIXED % 90, "V57"))
    table = saved_and_read(codes, text="diag").rename(columns={"diag": "d"})
    assert rows(table).columns().kinds["d"] == "text"
    assert rows(saved_and_read(codes)).columns().kinds["diag"] == "number"


@pytest.mark.parametrize("never", ["9999-12-31", "0001-01-01"])
def test_a_date_that_means_never_is_a_gap(never):
    days = pd.Series(pd.date_range("2023-01-01", periods=1000).astype(str)[MIXED])
    found = rows(saved_and_read(TABLE.assign(until=days.mask(N == 7, never))))
    assert found.values["until"].isna().tolist() == (N == 7).tolist()


@pytest.mark.parametrize(
    "written",
    ["%Y-%m", "%Y/%m", "%YM%m", "%m/%Y", "%b %Y", "%B-%Y", "%YQ%q", "%Y-Q%q", "Q%q %Y"],
)
def test_months_and_quarters_are_dates(written):
    quarters = pd.period_range("2019-01", periods=60, freq="M")[MIXED % 20 * 3]
    found = rows(TABLE.assign(when=quarters.strftime(written)))
    days = pd.to_datetime(found.values["when"], unit="D")
    assert days.tolist() == quarters.to_timestamp().tolist()


def test_a_word_before_a_year_is_no_month():
    found = rows(TABLE.assign(batch=[f"Batch {2000 + n % 20}" for n in N]))
    assert found.all.kinds["batch"] == "text"


def test_the_table_of_roles():
    table = TABLE.assign(n=N, gone=Y, ward=MIXED % 50, old=N % 2, day=MIXED / 3)
    roles = rows(table, groups="ward", current="old", time="day").to_frame()
    assert roles.index.tolist() == list(table)
    assert roles["role"].to_dict() == {
        **{"x1": "feature", "x2": "feature", "rare": "target", "n": "left out"},
        **{"gone": "left out", "ward": "group", "old": "left out", "day": "time"},
    }
    assert roles.loc["gone", "kind"] == "flag"


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE, {"target": "Rare "}, r"no 'Rare '. Perhaps one of: \['rare'\]"),
        (TABLE.assign(rare=N % 3), {}, r"3 labels: 0 \(334 rows\).*pos_label="),
        (TABLE.assign(rare=0), {}, "two classes are needed"),
        (TABLE, {"pos_label": "yes"}, "must name some, but not all"),
        (TABLE.assign(rare=N < 12), {}, "Only 12 rows are True.*at least 20"),
        (pd.concat([TABLE[:100]] * 5), {}, "Without duplicates.*at least 20"),
        (TABLE.assign(ward=N % 4), {"groups": "ward"}, "only 4 of the groups"),
        (TABLE.assign(day="01/02/2024"), {"time": "day"}, "needs dates or numbers"),
        (TABLE, {"drop": ["x1", "x2"]}, "No column is left"),
        (TABLE, {"keep": "rare"}, "can have no other role"),
        (TABLE, {"drop": "x3"}, "drop= must name a column"),
        (TABLE.set_axis(["a", "a", "rare"], axis=1), {}, "Two columns are called 'a'"),
    ],
    ids=range(12),
)
def test_bad_requests_name_the_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        rows(table, **options)


@pytest.mark.parametrize(
    "column",
    [
        np.where(Y, MIXED + 0.5, np.where(N % 2, 0, np.nan)) * (N % 10 > 0),
        np.where(
            Y & (N % 10 > 0),
            "closed " + pd.Series(N % 7).astype(str),
            "open " + pd.Series(N % 3).astype(str),
        ),
        np.where(Y & (N % 3 > 0), "case " + pd.Series(N).astype(str), N % 4),
    ],
)
def test_a_leak_spread_over_many_values(column):
    assert rows(TABLE.assign(leak=column)).leaks == ["leak"]


def test_awkward_but_honest_columns_are_numbers_or_dates():
    table = TABLE.assign(
        income=np.sort(np.random.default_rng(0).lognormal(11, 0.5, 1000).round()),
        typed=TABLE["x1"].round(2).astype(str).mask(N % 5 == 0, "unknown"),
        boxed=TABLE["x2"].astype("category"),
        month=[f"2020-{n % 12 + 1:02}" for n in N],
        tags=[["a"], ["b", "c"]] * 500,
        rare=pd.Series(Y.astype(str)) + np.where(N % 2, ".0", ""),
    )
    found = rows(table)
    assert list(found.all.kinds.values()) == [*["number"] * 5, "date", "text"]
    assert (found.y == Y).all()
