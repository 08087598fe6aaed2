"""The target, the audit and the splits. No model is trained here."""

import numpy as np
import pandas as pd
import pytest

import imbalance_lab as lab
from imbalance_lab.study.rows import settle

pytestmark = pytest.mark.filterwarnings("error")
DATA = lab.simulate(1000, prevalence=0.1)
TABLE, Y, N = DATA.frame, DATA.y.to_numpy(), np.arange(1000)
MIXED = np.random.default_rng(1).permutation(1000)


def rows(
    table, target="rare", pos_label=None, groups=None, time=None, drop=(), keep=()
):
    return settle(table, target, pos_label, groups, time, drop, keep)


def splits(settled):
    outer = settled.splitter.split(np.arange(len(settled.tidy)), 5, 0)
    return outer + [
        s for train, _ in outer for s in settled.splitter.split(train, 3, 0)
    ]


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
    assert (found.target.positive, found.target.negative) == ("Yes", "no")
    assert (found.splitter.y == Y[12:]).all()
    assert "no label: 12." in found.notes[0]


@pytest.mark.parametrize(
    ("labels", "pos_label", "positive"),
    [
        (1 - Y, None, 0),
        (Y.astype(bool), None, True),
        (pd.array(Y + 1, "Int64"), None, 2),
        (Y.astype(float), "1", 1.0),
        (pd.Categorical(np.where(Y, "+", "-")), None, "+"),
        (
            np.where(Y, np.array(["worn", "broken"])[N % 2], "ok"),
            ["Worn", "broken"],
            "broken or worn",
        ),
    ],
)
def test_the_positive_class(labels, pos_label, positive):
    found = rows(TABLE.assign(rare=labels), pos_label=pos_label)
    assert found.target.positive == positive
    assert (found.splitter.y == Y).all()


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("Unnamed: 0", N, "counts the rows"),
        ("shuffled", MIXED + 5000, "counts the rows"),
        ("record", np.cumsum(1 + MIXED), "counts the rows"),
        ("contact", [f"{n}@example.org" for n in N], "like an identifier"),
        ("customerID", MIXED * 977, "is an identifier"),
        ("country", "UK", "the same in every row"),
        (
            "status",
            np.where(Y, "gone", "here"),
            "100 of the 100 rows where it is 'gone'",
        ),
        ("failure mode", Y * (N % 3 == 0), "where it is '1'"),
        ("closed on", np.where(Y, MIXED / 7, np.nan), "where it is not empty"),
        ("refund", Y * (MIXED + 0.5), "where it is not '0.0'"),
        ("grade", Y + MIXED / 2000, "separates the classes perfectly"),
    ],
)
def test_what_is_left_out_and_keep_brings_it_back(name, column, reason):
    table = TABLE.assign(**{name: column})
    (left_out,) = rows(table).audit.left_out.items()
    assert left_out[0] == name
    assert reason in left_out[1]
    assert (name in rows(table, keep=name).columns.kinds) == (name != "country")


def test_honest_columns_stay():
    honest = {
        "number of children": N % 7,
        "amount paid": MIXED % 300,
        "shop": (MIXED % 200).astype(str),
    }
    honest["income"] = np.random.default_rng(0).integers(10_000, 900_000, 1000)
    assert rows(TABLE.assign(**honest)).audit.left_out == {}


@pytest.mark.parametrize(
    "name", ["thyroid", "shuttle", "satellite", "wine", "bank", "crashes"]
)
def test_the_only_leak_in_the_real_tables_is_the_injury(name):
    data = lab.load(name)
    extra = data.frame.filter(["duration", "injury_severity"])
    left_out = rows(data.X.join(extra).assign(rare=data.y)).audit.left_out
    assert list(left_out) == (["injury_severity"] if name == "crashes" else [])


@pytest.mark.parametrize(("name", "groups"), [("patient_id", None), ("ward", "ward")])
def test_a_customer_and_a_duplicate_stay_on_one_side(name, groups):
    table = TABLE.assign(**{name: MIXED % 250})
    table.iloc[900:, :3] = table.iloc[:100, :3].to_numpy()
    found = rows(table, groups=groups)
    assert name not in found.columns.kinds
    for train, test in splits(found):
        for column in (name, "x1"):
            assert not set(table[column][train]) & set(table[column][test])


def test_a_table_of_few_possible_rows_can_still_be_split():
    found = rows(pd.DataFrame({"a": N % 2, "b": N % 3, "rare": Y}))
    assert [Y[test].sum() for _, test in splits(found)[:5]] == [20] * 5


@pytest.mark.parametrize("groups", [None, "customer_id"])
def test_training_precedes_testing(groups):
    day = pd.Timestamp("2024-01-01") + pd.to_timedelta(MIXED // 5, "D")
    table = TABLE.assign(day=day.strftime("%Y-%m-%d"), customer_id=N % 250)
    found = rows(table, time="day", groups=groups)
    assert list(found.columns.kinds) == ["x1", "x2"]
    for train, test in splits(found):
        assert day[train].max() < day[test].min()
        assert bool(set(N[train] % 250) & set(N[test] % 250)) == (groups is None)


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
        (TABLE, {"drop": "x3"}, "drop= must name a column"),
        (TABLE.set_axis(["a", "a", "rare"], axis=1), {}, "Two columns are called 'a'"),
    ],
    ids=range(11),
)
def test_bad_requests_name_the_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        rows(table, **options)


CUSTOMERS = pd.Series([f"C{n:03}" for n in MIXED % 45])


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (TABLE.assign(customer_id=CUSTOMERS), {"drop": "customer_id"}),
        (TABLE.assign(customer_id=CUSTOMERS), {"keep": "customer_id"}),
        (TABLE.assign(CUSTID=CUSTOMERS, visit=N), {"groups": "visit"}),
        (TABLE.assign(id_customer=CUSTOMERS), {}),
        (TABLE.set_index(CUSTOMERS.rename("email")), {}),
    ],
)
def test_customers_are_kept_apart_wherever_their_id_is(table, options):
    for train, test in splits(rows(table, **options)):
        assert not set(CUSTOMERS[train]) & set(CUSTOMERS[test])


def test_what_only_the_user_can_settle_gets_a_caution():
    pump = pd.Series(np.where(Y, "a", "b")) + (MIXED % 40).astype(str)
    assert (
        "groups='pump'" in rows(TABLE.assign(pump=pump), keep="pump").audit.cautions[0]
    )
    timed = rows(TABLE.assign(user=CUSTOMERS, day=N), time="day")
    assert "groups='user'" in timed.audit.cautions[0]
    assert rows(TABLE.assign(shop=CUSTOMERS)).audit.cautions == []


@pytest.mark.parametrize(
    "column",
    [
        np.where(Y, MIXED + 0.5, np.where(N % 2, 0, np.nan)) * (N % 10 > 0),
        np.where(
            Y & (N % 10 > 0),
            "closed " + pd.Series(N % 7).astype(str),
            "open " + pd.Series(N % 3).astype(str),
        ),
    ],
)
def test_a_leak_spread_over_many_values(column):
    assert rows(TABLE.assign(leak=column)).audit.leaks == ["leak"]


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
    assert list(found.columns.kinds.values()) == [*["number"] * 5, "date", "text"]
    assert (found.splitter.y == Y).all()
