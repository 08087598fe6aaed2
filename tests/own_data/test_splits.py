"""Which rows are kept apart, once it is known or assumed that they must be."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.own_data.tables import compare, customers, labelled, plain, setup_of

pytestmark = pytest.mark.filterwarnings("error")
PEOPLE, N = customers(), np.arange(1500)
DAY = pd.Timestamp("2024-01-01") + pd.to_timedelta(N * 7 % 300, "D")


def every_split(table, **answers):
    splitter = setup_of(table, **answers).splitter
    outer = splitter.folds(0)
    return outer + [s for each in outer for s in splitter.inner_folds(each.train, 0)]


def kept_apart(keys, splits):
    keys = np.asarray(keys)
    return not any(set(keys[s.train]) & set(keys[s.test]) for s in splits)


@pytest.mark.parametrize(
    "table",
    [
        PEOPLE,
        PEOPLE.assign(who=PEOPLE["who"] * 10**11 + 1),
        PEOPLE.assign(who=np.where(N % 2, "K", " k") + PEOPLE["who"].astype(str)),
        PEOPLE.set_index("who"),
    ],
    ids=["numbers", "too long for a float", "untidy text", "the index"],
)
def test_a_persons_rows_stay_on_one_side(table):
    setup = setup_of(table, groups="who")
    assert kept_apart(PEOPLE["who"], every_split(table, groups="who"))
    assert len(set(setup.splitter.groups)) == 250
    assert list(setup.features) == ["age", "income"]


def test_folds_of_people_get_about_equally_many_rare_rows():
    setup = setup_of(PEOPLE, groups="who")
    assert np.ptp([setup.rows.y[s.test].sum() for s in setup.splitter.folds(0)]) <= 6


def test_with_no_column_to_name_them_similar_rows_stay_together():
    setup = setup_of(PEOPLE.drop(columns="who"), groups=True)
    clusters = pd.Series(setup.splitter.groups).groupby(PEOPLE["who"]).nunique()
    assert (clusters == 1).mean() > 0.8
    assert len(set(setup.splitter.groups)) == 60


def test_a_duplicate_stays_with_its_twin_even_under_a_number_of_its_own():
    table = pd.concat([plain(1000), plain(1000)[:200]]).assign(row=range(1200))
    assert kept_apart(table["a"], every_split(table.reset_index(drop=True)))


@pytest.mark.parametrize(
    ("n_rows", "n_copies", "together"),
    [(400, 10, True), (400, 11, False), (1000, 20, True), (1000, 21, False)],
)
def test_a_frequent_kind_of_row_is_no_duplicate(n_rows, n_copies, together):
    table = plain(n_rows)
    table.iloc[:n_copies] = 0
    assert (len(set(setup_of(table).splitter.groups[:n_copies])) == 1) == together


def test_rows_that_match_by_chance_are_not_duplicates():
    kinds = np.random.default_rng(0).integers(10, size=(2, 1500))
    table = plain().assign(a=kinds[0], b=kinds[1], c=0)
    assert len(set(setup_of(table).splitter.groups)) == 1500


@pytest.mark.parametrize(
    "answers",
    [{}, {"groups": "who"}, {"time": "day"}, {"groups": "who", "time": "day"}],
    ids=str,
)
def test_inner_folds_lie_inside_the_outer_training_rows(answers):
    splitter = setup_of(PEOPLE.assign(day=DAY), **answers).splitter
    for train, test, _ in splitter.folds(0):
        assert not set(train) & set(test)
        for inner in splitter.inner_folds(train, 0):
            assert {*inner.train, *inner.test} <= set(train)
            assert not set(inner.train) & set(inner.test)


@pytest.mark.parametrize("groups", [False, "who"])
def test_training_precedes_testing_and_every_later_row_is_tested_once(groups):
    table = PEOPLE.assign(day=DAY.strftime("%d/%m/%Y"))
    splits = setup_of(table, time="day", groups=groups).splitter.folds(0)
    assert all(DAY[s.train].max() < DAY[s.test].min() for s in splits)
    assert kept_apart(PEOPLE["who"], splits) == bool(groups)
    tested = np.concatenate([split.test for split in splits])
    assert len(set(tested)) == len(tested) == approx(0.6 * 1500, abs=20)


def test_900_orders_from_150_shops_in_one_year_can_be_split_both_ways():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        a, shop, day = (
            rng.normal(size=900),
            *rng.integers([[150], [365]], size=(2, 900)),
        )
        table = labelled(seed, -3.3 + 1.3 * a, a=a, shop=shop, day=day)
        assert compare(table, groups="shop", time="day").estimate.roc_auc > 0.65


def test_rare_rows_that_come_in_long_runs_are_tested_forwards():
    hour = np.arange(3000)
    table = plain(3000).assign(rare=1 * (hour % 700 // 100 == 3))
    splits = setup_of(table, time=True).splitter.folds(0)
    assert all(split.train.max() < split.test.min() for split in splits)


def test_in_a_file_that_is_sorted_by_label_each_class_has_its_own_order():
    setup = setup_of(plain().sort_values("rare", ignore_index=True), time=True)
    for train, test, _ in setup.splitter.folds(0):
        for label in (0, 1):
            rows = np.flatnonzero(setup.rows.y == label)
            assert np.intersect1d(train, rows).max() < np.intersect1d(test, rows).min()
