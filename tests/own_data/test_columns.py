"""How each column is read, and what the model gets of it."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import imbalance_lab as lab
from imbalance_lab.own_data.features import Encoding
from imbalance_lab.own_data.formats import format_of
from imbalance_lab.own_data.portable.reading import read_column
from imbalance_lab.own_data.portable.steps import SometimesUnseen
from tests.own_data.tables import (
    compare,
    known,
    labelled,
    plain,
    saved_and_read,
    setup_of,
)

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]
TABLE, N = plain(1000), np.arange(1000)
MIXED = np.random.default_rng(1).permutation(1000)
SETTLED = {"groups": False, "time": False}


def read(cells):
    column = pd.Series(cells)
    return format_of(column)["kind"], read_column(column, format_of(column))


def encodings(cells, rare=TABLE["rare"]):
    setup = setup_of(TABLE.assign(new=cells, rare=rare))
    return setup.possible["new"].encodings


AMOUNTS = 990 + 2.5 * (MIXED % 700)
PERSIAN = str.maketrans("0123456789,.", "۰۱۲۳۴۵۶۷۸۹٬٫")
NUMBERS = {
    "thousands": lambda v: f"{v:,.2f}",
    "German": lambda v: f"{v:_.2f}".translate(str.maketrans("_.", ".,")),
    "Swiss": lambda v: f"{v:,.2f}".replace(",", "'"),
    "Persian": lambda v: f"{v:,.2f}".translate(PERSIAN),
    "dollars": lambda v: f"US${v:,.2f}",
    "a unit after": lambda v: f"{v:.2f} PLN",
    "a unit before": lambda v: f"R {v:.2f}",
    "square metres": lambda v: f"{v:,.2f} m²".replace(",", " "),
    "a percentage": lambda v: f"{100 * v:.0f}%",
    "a duration": lambda v: str(pd.Timedelta(seconds=v)),
}


@pytest.mark.parametrize("form", NUMBERS)
def test_a_number_is_read_however_it_is_written(form):
    kind, values = read([*map(NUMBERS[form], AMOUNTS)])
    assert (kind, values) == ("number", approx(AMOUNTS))


@pytest.mark.parametrize(
    "code", ["{:04}", "B{}", "Plan {}", "{}E6", "Batch 2{:03}", "{}@example.org"]
)
def test_a_code_stays_text(code):
    assert read([code.format(n) for n in MIXED % 300])[0] == "text"


def test_numbers_in_two_units_stay_text():
    assert read([f"{n} {'kg' if n % 2 else 'lb'}" for n in MIXED])[0] == "text"


@pytest.mark.parametrize(("n_words", "kind"), [(90, "number"), (110, "text")])
def test_nine_tenths_of_the_cells_must_be_numbers(n_words, kind):
    assert read(np.where(n_words > MIXED, "pending", AMOUNTS.astype(str)))[0] == kind


@pytest.mark.parametrize(("n_values", "kind"), [(10, "text"), (11, "number")])
def test_text_with_few_numbers_stays_categories(n_values, kind):
    assert read([f"{n % n_values}%" for n in N])[0] == kind


@pytest.mark.parametrize(("odd", "read_as"), [("offen", np.nan), (">5000", 5000)])
def test_one_odd_cell_leaves_a_number_a_number_and_gets_a_note(odd, read_as):
    cells = pd.Series(map(NUMBERS["German"], AMOUNTS)).mask(N == 3, odd)
    study = compare(saved_and_read(TABLE.assign(amount=cells)))
    expected = np.where(N == 3, read_as, AMOUNTS)
    np.testing.assert_allclose(study.setup.values["amount"], expected)
    assert f"such as '{odd}'" in study.notes[-1]


def test_a_column_that_was_read_as_text_stays_text():
    codes = TABLE.assign(diag=np.where(N % 50, 100 + MIXED % 90, "V57"))
    assert format_of(saved_and_read(codes, text="diag")["diag"])["kind"] == "text"
    assert format_of(saved_and_read(codes)["diag"])["kind"] == "number"


DAYS = pd.Timestamp("2022-01-01") + pd.to_timedelta(MIXED % 700, "D")
DATES = {
    "ISO": DAYS.strftime("%Y-%m-%d"),
    "PostgreSQL": DAYS.strftime("%Y-%m-%d 01:00:00+01"),
    "Czech": [f"{d.day}. {d.month}. {d.year}" for d in DAYS],
    "American": DAYS.strftime("%m/%d/%y"),
    "SAS": DAYS.strftime("%d%b%Y").str.upper(),
    "Japanese": [f"{d.year}年{d.month}月{d.day}日" for d in DAYS],
    "in words": DAYS.strftime("%A, %d %B %Y"),
    "eight digits": DAYS.strftime("%Y%m%d").astype(int),
    "date objects": DAYS.date,
}


@pytest.mark.parametrize("form", DATES)
def test_a_date_is_read_however_it_is_written(form):
    kind, days = read(DATES[form])
    assert (kind, days) == ("date", approx(read(DAYS)[1], abs=1e-6))


@pytest.mark.parametrize(
    "written",
    ["%Y-%m", "%Y/%m", "%YM%m", "%m/%Y", "%b %Y", "%B-%Y", "%YQ%q", "%Y-Q%q", "Q%q %Y"],
)
def test_months_and_quarters_are_dates(written):
    quarters = pd.period_range("2019-01", periods=60, freq="M")[MIXED % 20 * 3]
    assert read(quarters.strftime(written))[1] == approx(
        read(quarters.to_timestamp())[1]
    )


def test_a_birth_date_with_a_short_year_is_in_the_past():
    born = pd.Timestamp("1945-01-01") + pd.to_timedelta(MIXED * 15, "D")
    assert read(born.strftime("%d/%m/%y"))[1] == approx(read(born)[1])


@pytest.mark.parametrize(
    ("year", "is_gap"),
    [("0001", True), ("1402", False), ("2565", False), ("2999", True)],
)
def test_a_year_that_means_never_is_a_gap_and_another_calendars_is_not(year, is_gap):
    _, days = read(np.where(N == 7, f"{year}-01-01", DATES["ISO"]))
    assert np.isnan(days).tolist() == ((N == 7) & is_gap).tolist()


@pytest.mark.parametrize(
    ("n_values", "encoding"), [(30, Encoding.ONE_HOT), (31, Encoding.TARGET)]
)
def test_many_values_are_target_encoded(n_values, encoding):
    assert encodings([f"v{n % n_values}" for n in N]) == {encoding}


@pytest.mark.parametrize(("n_repeated", "is_used"), [(48, False), (50, True)])
def test_values_that_hardly_ever_repeat_teach_nothing(n_repeated, is_used):
    names = [f"K{n // 2 if n < n_repeated else n}" for n in N]
    assert bool(encodings(names)) == is_used


@pytest.mark.parametrize(
    ("text", "has_words"),
    [("Ann K{}", False), ("call me K{}", True), ("被盗了 K{}", True)],
)
def test_three_words_to_a_cell_are_free_text(text, has_words):
    assert (Encoding.WORDS in encodings([text.format(n) for n in N])) == has_words


@pytest.mark.parametrize(
    ("kind", "least_auc"),
    [
        ("150 diagnoses", 0.72),
        ("150 number codes", 0.72),
        ("24 plans", 0.75),
        ("cycles since service", 0.86),
        ("six-digit prices", 0.83),
        ("winter peaks", 0.8),
        ("fraud at night", 0.8),
        ("free text", 0.86),
    ],
)
def test_with_nothing_answered_the_model_still_uses_what_helps(kind, least_auc):
    table, new = known(kind, n_fresh=10_000)
    study = compare(table)
    assert study.left_out == {}
    assert study.worth_using is not False
    chances = study.model.predict_proba(new)[:, 1]
    assert lab.Sweep(new["rare"], chances).roc_auc > least_auc


def test_how_codes_are_spelt_changes_nothing():
    table = known("24 plans")[0]
    number = table["code"].str[-3:].astype(int) - 100
    spellings = [number.map(f.format) for f in ("Plan {}", "M{:03}", "{}-x-y")]
    spellings.append(number.map(lambda n: chr(65 + n) * 2))
    aucs = [compare(table.assign(code=each)).estimate.roc_auc for each in spellings]
    assert aucs == approx(4 * aucs[:1])


@pytest.mark.parametrize("form", ["%Y-%m-%d %H:%M:%S", "%H:%M", "%I:%M %p"])
def test_the_hour_counts_in_a_timestamp_and_in_a_time_of_day(form):
    table = known("fraud at night")[0]
    study = compare(table.assign(when=table["when"].dt.strftime(form)))
    assert study.roles.loc["when", "reason"] == "gives the model its hour"
    assert study.estimate.roc_auc > 0.8


@pytest.mark.parametrize(("on_sundays", "cycles"), [(27, []), (33, ["weekday"])])
def test_a_cycle_is_used_only_if_it_shows_beyond_doubt(on_sundays, cycles):
    """Each weekday has 143 rows, of which 12 are rare, except on Sundays."""
    n = np.arange(1001)
    rare = n // 7 < np.where(n % 7 == 6, on_sundays, 12)
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(n % 7, "D")
    assert (
        setup_of(pd.DataFrame({"day": days, "rare": rare})).features["day"].cycles
        == cycles
    )


@pytest.mark.parametrize(
    ("kind", "cycles"),
    [("winter peaks", ["month"]), ("bad weeks", []), ("young loans", [])],
)
def test_the_time_gives_its_month_only_if_the_season_has_come_round(kind, cycles):
    setup = setup_of(known(kind)[0], time="day", keep="day")
    assert setup.features["day"].cycles == cycles


def test_a_column_that_adds_nothing_is_named_in_the_verdict_with_a_cell():
    table = TABLE.assign(
        client=[f"K{n:04}" for n in N],
        account=[{"months": n % 72} for n in N],
        week=[f"2024-W{n % 52 + 1:02}" for n in MIXED],
        country="UK",
    )
    study = compare(table, **SETTLED)
    assert list(study.left_out) == ["client", "account", "country"]
    for words in (
        "'client', with cells such as 'K0000', is not used",
        "is not used. Flatten it",
        "is read as 52 categories. If it holds numbers or dates, convert it",
    ):
        assert words in repr(study)
    assert len(study.model.predict(table[["a", "b", "c", "week"]])) == 1000


def test_the_table_of_roles():
    table = TABLE.assign(gone=TABLE["rare"], ward=MIXED % 50, old=N % 2, day=MIXED / 3)
    roles = compare(table, groups="ward", current="old", time="day").roles
    assert roles.index.tolist() == list(table)
    assert roles["role"].tolist() == [
        *("feature", "feature", "feature", "target"),
        *("left out", "group", "left out", "time"),
    ]
    assert roles.loc["gone"].tolist() == [
        "flag",
        "left out",
        "may give the answer away",
    ]


def test_renaming_the_columns_changes_no_estimate():
    table = known("customers, by number")[0]
    renamed = table.set_axis(["age", "customer_id", "date", "no", "rare"], axis=1)
    one, other = (compare(each).estimate.to_frame() for each in (table, renamed))
    pd.testing.assert_frame_equal(one, other, check_exact=True)


def test_a_third_of_the_training_rows_meet_a_doubted_column_as_new():
    table = labelled(0, -2.0 + N % 2, code=N % 50)
    encoder = SometimesUnseen()
    rates = encoder.fit_transform(table[["code"]], table["rare"])
    assert (rates == encoder.target_mean_).mean() == approx(1 / 3, abs=0.04)
    by_code = encoder.encodings_[0][table["code"]]
    assert (encoder.transform(table[["code"]])[:, 0] == by_code).all()
