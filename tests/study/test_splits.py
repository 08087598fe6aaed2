"""Which rows are kept apart, and on what evidence."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import ADASYN, SMOTE, RandomOverSampler

from benchmarks import known_tables
from tests.study.tables import compare, customers, labelled, plain, settle

pytestmark = pytest.mark.filterwarnings("error")
PEOPLE, N = customers(), np.arange(1500)
WHO = PEOPLE["who"]
IN_ORDER = PEOPLE.groupby(["rare", "who"]).ngroup()
CODE_OF = PEOPLE.groupby("who").ngroup()
CODE = "K" + WHO.astype(str)


def every_split(splitter):
    return [s for outer, inners in splitter.plan(1, 0) for s in (outer, *inners)]


def kept_apart(keys, splitter):
    keys = np.asarray(keys)
    return not any(set(keys[a]) & set(keys[b]) for a, b in every_split(splitter))


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (PEOPLE, {}),
        (PEOPLE, {"drop": "who"}),
        (PEOPLE, {"keep": "who"}),
        (PEOPLE.assign(who=CODE), {}),
        (PEOPLE.assign(who=WHO.mask(WHO[0] == WHO, 1234567.5)), {}),
        (PEOPLE.assign(who=WHO * 10**11 + 1), {}),
        (PEOPLE.assign(who=IN_ORDER), {}),
        (PEOPLE.assign(who="rec_" + CODE + "_" + N.astype(str)), {}),
        (PEOPLE.assign(who=N.astype(str) + "/" + CODE + "b"), {}),
        (PEOPLE.assign(who=CODE.str.translate(dict(enumerate("abcdefghij", 48)))), {}),
        (PEOPLE.set_index("who").rename_axis(None), {}),
        (PEOPLE.assign(product_id=N * 7 % 59)[["product_id", *PEOPLE]], {}),
        (PEOPLE.assign(who=CODE_OF // 20, no=CODE_OF % 20), {}),
        (PEOPLE.assign(visit=N), {"groups": "visit"}),
    ],
    ids=range(14),
)
def test_a_persons_rows_stay_on_one_side_however_they_are_named(table, options):
    roles, splitter = settle(table, **options)
    assert kept_apart(WHO, splitter)
    assert len(set(splitter.groups)) == WHO.nunique()
    assert ("who" in roles.features) == ("keep" in options)
    assert {"age", "income"} <= set(roles.features)


@pytest.mark.parametrize("kind", ["D", "s"])
def test_a_date_can_name_a_person(kind):
    table = PEOPLE.assign(who=pd.to_datetime(CODE_OF * 7919 % 5000, unit=kind))
    assert kept_apart(WHO, settle(table[["who", "age", "rare"]])[1])
    # With no second reading to make clumps, the date alone must show it.
    noise = np.random.default_rng(0).integers(40, size=(1500, 3))
    roles, splitter = settle(table[["who", "rare"]].join(pd.DataFrame(noise)))
    assert ("groups", ["who"]) in [(f.kind, f.names) for f in roles.findings]
    assert kept_apart(WHO, splitter)


def test_repeated_measurements_stay_together_with_no_column_to_name_the_person():
    rng = np.random.default_rng(0)
    who = rng.permutation(np.arange(250).repeat(6))
    traits = rng.normal(size=(250, 4))
    people = labelled(0, -1.8 + 0.6 * traits[:, 0], n=range(250))
    table = pd.DataFrame(traits[who] + rng.normal(0, 0.02, (1500, 4)))
    table["rare"] = people["rare"].to_numpy()[who]
    careful, loose = (
        compare(table, models="boosting", groups=g) for g in (None, False)
    )
    assert careful.estimate.roc_auc < 0.75 < 0.9 < loose.estimate.roc_auc
    assert careful.verdict[1].startswith("Rows whose numbers are nearly the same seem")
    assert kept_apart(who, settle(table)[1])


def test_close_rows_of_one_reading_in_two_units_are_no_person():
    a = plain()["a"]
    roles, splitter = settle(labelled(0, -6 + 5 * a, a=a, b=(32 + 1.8 * a).round(3)))
    assert (roles.findings, len(set(splitter.groups))) == ([], 1500)


def test_a_persons_own_number_can_group_and_still_be_a_feature():
    table = customers(600, 3)
    table["who"] = table["who"] / 7 + 4e5 * table["rare"]
    roles, splitter = settle(table)
    assert kept_apart(table["who"], splitter)
    assert "who" in roles.features


def test_the_verdict_gives_both_scores_and_the_argument_that_settles_it():
    careful, loose = (
        compare(PEOPLE, models="boosting", groups=g) for g in (None, False)
    )
    assert careful.estimate.roc_auc < 0.7 < 0.9 < loose.estimate.roc_auc
    ((_, _, fall),) = careful.findings
    assert f"from {fall.before:.2f} to {fall.after:.2f}" in careful.verdict[1]
    assert "groups=False" in careful.verdict[1]


def sites(names):
    rng = np.random.default_rng(0)
    site, x = rng.integers(30, size=4000), rng.normal(size=4000)
    risk = -2.8 + 1.8 * rng.normal(size=30)[site] + 0.4 * x
    return labelled(0, risk, site=np.array(names)[site], x=x)


def test_thirty_codes_are_kept_apart_and_thirty_words_get_a_caution():
    coded = sites([f"P{n}" for n in range(30)])
    assert kept_apart(coded["site"], settle(coded)[1])
    named = compare(sites([a + b for a in "abcdef" for b in "vwxyz"]))
    assert named.left_out == {}
    assert "pass groups='site'" in named.cautions[0]


@pytest.mark.parametrize("n_people", [40, 12])
def test_too_few_people_to_test_on_promise_nothing(n_people):
    table = customers(n_people, 30)
    table["rare"] = table["who"].isin(table["who"].unique()[::5]).astype(int)
    study = compare(table)
    assert not study.worth_using
    assert "too few such groups" in study.verdict[0]


def test_a_duplicate_stays_with_its_twin():
    table = pd.concat([plain(1000), plain(1000)[:200]], ignore_index=True)
    assert kept_apart(table["a"], settle(table)[1])


def test_copies_of_both_classes_are_no_oversampling():
    table = pd.concat([plain(600)] * 6, ignore_index=True)
    roles, splitter = settle(table)
    assert roles.findings == []
    assert kept_apart(table["a"], splitter)


def test_rows_that_match_by_chance_are_not_duplicates():
    kinds = np.random.default_rng(0).integers(10, size=(2, 1500))
    table = plain().assign(a=kinds[0], b=kinds[1], c=0)
    assert len(set(settle(table)[1].groups)) == 1500


DAY = pd.Timestamp("2024-01-01") + pd.to_timedelta(N * 7 % 300, "D")


@pytest.mark.parametrize(
    "options",
    [{}, {"groups": "who"}, {"time": "day"}, {"groups": "who", "time": "day"}],
)
def test_inner_folds_lie_inside_the_outer_training_rows(options):
    splitter = settle(PEOPLE.assign(day=DAY), **{"groups": False} | options)[1]
    for (train, test), inners in splitter.plan(2, 0):
        assert not set(train) & set(test)
        for inner_train, inner_test in inners:
            assert {*inner_train, *inner_test} <= set(train)
            assert not set(inner_train) & set(inner_test)


@pytest.mark.parametrize("groups", [False, None, "who"])
def test_training_precedes_testing(groups):
    table = PEOPLE.assign(day=DAY.strftime("%d/%m/%Y"))
    roles, splitter = settle(table, time="day", groups=groups)
    assert "day" not in roles.features
    assert all(DAY[a].max() < DAY[b].min() for a, b in every_split(splitter))
    assert kept_apart(WHO, splitter) == (groups is not False)


def test_rare_rows_that_come_in_long_runs_are_tested_forwards():
    hour = np.arange(3000)
    table = plain(3000).assign(hour=hour, rare=1 * (hour % 700 // 100 == 3))
    for options in ({}, {"time": "hour"}):
        splitter = settle(table, **options)[1]
        assert all(a.max() < b.min() for a, b in every_split(splitter))


def drifting():
    table = known_tables.drift(np.random.default_rng(0), 3000, False)
    return table.rename(columns={"y": "rare"})


def bunching():
    a, row = plain(3000)["a"], np.arange(3000)
    return labelled(0, -3.5 + a + 2 * (row // 300 == 4), a=a, day=row)


@pytest.mark.parametrize(
    "table",
    [
        drifting(),
        drifting().assign(
            born=pd.Timestamp("1950") + pd.to_timedelta(np.arange(3000) * 6, "D")
        ),
        drifting().assign(day=lambda t: t["day"].astype("int64") // 10**6),
        drifting().set_index("day"),
        bunching(),
        drifting().assign(day=lambda t: t["day"].dt.to_period("M")),
    ],
    ids=["dates", "after a birth date", "seconds", "the index", "a counter", "months"],
)
def test_under_drift_the_forward_estimate_leads(table):
    study = compare(table)
    assert study.roles.query("role == 'time'").index.tolist() == ["day"]
    assert "testing on later ones" in study.verdict[1]
    tested = study.out_of_fold["probability"].notna().to_numpy()
    day = table.reset_index()["day"]
    assert day[~tested].max() < day[tested].min()
    assert compare(table, time=False).out_of_fold["probability"].notna().all()


def test_a_signal_that_fades_is_drift_though_old_rows_mislead_nobody():
    found = 0
    for seed in range(6):
        a, days = plain(3000, seed=seed)["a"], np.arange(3000) * 7 % 730
        odds = -3 + 2 * (1 - days / 500).clip(0) * a
        table = labelled(seed, odds, a=a, day=pd.to_datetime(days, unit="D"))
        found += settle(table)[1].time is not None
    assert found >= 5


def test_under_steady_drift_the_date_stays_to_tell_the_model_what_is_recent():
    assert "day" in settle(drifting())[0].features
    dated = bunching().assign(day=pd.to_datetime(np.arange(3000) // 4, unit="D"))
    assert settle(dated)[0].reasons == {"day": "orders the rows in time"}


def test_a_date_that_predicts_the_label_is_kept_with_a_caution():
    table = plain()
    ago = pd.to_timedelta((60 * np.exp(-0.7 * table["a"])).round(), "D")
    study = compare(table.assign(a=pd.Timestamp("2024") - ago))
    assert (study.left_out, study.worth_using) == ({}, True)
    assert "Then pass time='a'" in study.cautions[0]


def test_a_file_that_was_sorted_by_risk_and_numbered_has_no_drift():
    assert settle(plain().sort_values("a").assign(row=N))[1].time is None


def test_a_few_kinds_of_rare_row_that_recur_are_no_oversampling():
    table = plain().assign(b=lambda t: 1.8 * t["a"] + 32, c=lambda t: t["a"] + 273)
    table.loc[table.index[table["rare"] == 1][::2], ["a", "b", "c"]] = 1.0
    assert "resampled" not in [f.kind for f in settle(table, keep=[*"abc"])[0].findings]


def test_dates_and_counters_without_drift_seldom_change_the_split():
    changed = 0
    for seed in range(12):
        table = plain(seed=seed)
        born = pd.Timestamp("1970") + pd.to_timedelta((table["a"] * 5000).round(), "D")
        roles, splitter = settle(table.assign(day=DAY, n=N, a=born), "rare")
        changed += splitter.time is not None
    assert changed <= 1
    assert "'a' or 'day'" in roles.notes[-1]


@pytest.mark.parametrize(
    ("sampler", "how"),
    [
        (RandomOverSampler(random_state=0), "copies"),
        (RandomOverSampler(sampling_strategy=0.2, random_state=0), "copies"),
        (SMOTE(random_state=0), "blends"),
        (SMOTE(sampling_strategy=0.25, random_state=0), "blends"),
        (ADASYN(random_state=0), "blends"),
    ],
)
def test_an_oversampled_table_promises_nothing(sampler, how):
    X, y = sampler.fit_resample(plain().drop(columns="rare"), plain()["rare"])
    study = compare(X.round(4).assign(rare=y, n=np.arange(len(y))[::-1] * 1.0))
    assert not study.worth_using
    assert study.verdict[0].startswith("Do not use this model")
    assert f"full of {how}" in study.verdict[0]
    assert "expect" not in repr(study)


def test_renaming_the_columns_changes_no_estimate():
    table = PEOPLE.assign(day=DAY, n=N, shop=(N % 40).astype(str))
    names = ["customer_id", "no", "rare", "z", "a", "date", "email"]
    renamed = table.set_axis(
        [
            "rare" if c == "rare" else f"{n}_id"
            for c, n in zip(table, names, strict=True)
        ],
        axis=1,
    )
    one, other = (compare(t, models=None).estimate for t in (table, renamed))
    pd.testing.assert_frame_equal(one.to_frame(), other.to_frame(), check_exact=True)
