"""Made-up tables, and quick ways to study them."""

import io

import numpy as np
import pandas as pd
from scipy.special import expit

import imbalance_lab as lab
from benchmarks.known_tables import KINDS
from imbalance_lab.own_data.checks import asking
from imbalance_lab.own_data.checks.falls import QuickModel
from imbalance_lab.own_data.contest.candidates import candidates
from imbalance_lab.own_data.contest.training import Trainer
from imbalance_lab.own_data.rows import as_table
from imbalance_lab.own_data.setup import set_up
from imbalance_lab.own_data.spec import make_spec

NASTY = "<script>$\\alpha{$</script>`x`"


def compare(table, target="rare", **options):
    quick = {"models": "linear", "remedies": [], "repeats": 1}
    return lab.compare(table, target, progress=False, **quick | options)


def setup_of(table, target="rare", **answers):
    """The rows, features and splits, with no check and no model."""
    named, indexes = as_table(table)
    spec = make_spec(list(named), {"target": target} | answers)
    return set_up(named, indexes, spec, 0)


def ask(table, target="rare", **answers):
    """The questions by code, and the cautious setup, with no contest."""
    about_columns, loose = asking.ask_about_columns(setup_of(table, target, **answers))
    quick = QuickModel.among(candidates(None, [], loose), Trainer())
    about_rows, setup = asking.ask_about_rows(loose, quick)
    return {each.code: each for each in about_columns + about_rows}, setup


def known(kind, seed=0, n_fresh=1000):
    """A table of the benchmark's, and its fresh rows."""
    return [t.rename(columns={"y": "rare"}) for t in KINDS[kind].draw(seed, n_fresh)]


def saved_and_read(table, **options):
    file = io.BytesIO(table.to_csv(index=False, sep=";").encode())
    return lab.read_table(file, quiet=True, **options)


def labelled(seed, log_odds, **columns):
    rare = np.random.default_rng([seed, 1]).binomial(1, expit(log_odds))
    return pd.DataFrame(columns).assign(rare=rare)


def plain(n_rows=1500, seed=0):
    a, b, c = np.random.default_rng(seed).normal(size=(3, n_rows))
    return labelled(seed, -3.2 + 1.5 * a + 0.8 * b, a=a, b=b, c=c)


def customers(n=250, each=6, seed=0):
    """A person's rows are alike and share a label, which only their age predicts."""
    rng = np.random.default_rng(seed)
    age, income = rng.normal(size=(2, n))
    who = rng.choice(9_000_000, n, replace=False) + 1_000_000
    people = labelled(seed, -1.8 + 0.6 * age, age=age, income=income, who=who)
    rows = people.loc[people.index.repeat(each)].reset_index(drop=True)
    rows[["age", "income"]] += rng.normal(0, 0.01, (len(rows), 2))
    return rows.sample(frac=1, random_state=seed, ignore_index=True)


def raw(n_rows=1500, seed=0):
    """Signal in two numbers, beside every awkward kind of column."""
    data, n = lab.simulate(n_rows, 0.08, random_state=seed), np.arange(n_rows)
    return data.X.assign(
        x2=data.X["x2"].mask(n % 50 == 0).mask(n == 7, np.inf),
        town=pd.Series(["Leeds", "york ", None, NASTY] * (n_rows // 4)),
        size=pd.Categorical(np.array(["S", "L"])[n % 2]),
        member=pd.array([True, False, None] * (n_rows // 3), "boolean"),
        joined=pd.Timestamp("2020-01-01", tz="UTC") + pd.to_timedelta(n * 7 % 900, "D"),
        visits=pd.array(np.where(n % 9, n % 13, None), "Int64"),
        charge=np.where(n % 40, (n % 97).astype(str), "free"),
        rare=np.where(data.y, "fraud", "legit"),
    )
