"""Lessons 20 and 21."""

from functools import partial as but

import numpy as np
from scipy.stats import ks_2samp
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from imbalance_lab.desk import policies
from tests.practice.attempts import boosting


def alarm(usual, new, skip=None, moved=None):
    moved = moved or (lambda a, b: not 0.05 < b.max() / a.max() < 20)
    numeric, broken = usual.select_dtypes("number"), []
    for name in usual:
        a, b = usual[name].dropna(), new[name].dropna()
        tests = {
            "gaps": len(b) / len(new) < 0.6 and len(a) / len(usual) > 0.8,
            "stuck": b.nunique() < 2,
            "unit": name in numeric and moved(a, b),
            "names": name not in numeric and len(set(b) - set(a)) > b.nunique() / 2,
        }
        broken += [name] * any(rings for kind, rings in tests.items() if kind != skip)
    return broken


def alarm_on_whole_tables(usual, new):
    ratio = new.std(numeric_only=True) / usual.std(numeric_only=True)
    bad = (new.isna().mean() - usual.isna().mean() > 0.35) | (new.nunique() == 1)
    bad |= ((ratio > 20) | (ratio < 0.05)).reindex(bad.index, fill_value=False)
    for name in ("carrier", "dest"):
        bad[name] |= not new[name].isin(usual[name]).any()
    return bad.index[bad]


def mended(rows):
    for name in ("online", "new_merchant"):
        flipped = rows.groupby("month")[name].transform("mean") > 0.5
        rows[name] = rows[name].mask(flipped, 1 - rows[name])
    cents = rows.groupby(["month", "online"])["amount"].transform("median") > 2000
    return rows.assign(amount=rows["amount"].mask(cents, rows["amount"] / 100))


def expert(history, payments, limit):
    history, payments = mended(history), mended(payments)
    fraud = history["outcome"].notna() & (history["outcome"] != "ok")
    by_customer = fraud.groupby(history["customer"])
    history["past"] = by_customer.cumsum() - fraud
    payments["past"] = payments["customer"].map(by_customer.sum()).fillna(0)
    X = payments.drop(columns=["month", "customer", "card_replaced"])
    known = history.dropna(subset="outcome").tail(40_000)
    model = boosting(max_depth=4, max_iter=40, learning_rate=0.15, l2_regularization=5)
    risk = model.fit(known[X.columns], fraud[known.index]).predict_proba(X)[:, 1]
    return payments.assign(worth=risk * X["amount"]).nlargest(limit, "worth")


def linear(history, payments, limit):
    def features(rows):
        X = rows[["online", "abroad", "new_merchant", "payments_last_day"]]
        X = X.assign(night=rows["hour"] < 6)
        for name, step in (("customer_age", 8), ("account_years", 2)):
            for n in range(11):
                X[f"{name}{n}"] = (rows[name] // step == n) * rows["new_merchant"]
        return X

    known, payments = mended(history).dropna(subset="outcome"), mended(payments)
    known = known.tail(20_000)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(features(known), known["outcome"] != "ok")
    worth = model.predict_proba(features(payments))[:, 1] * payments["amount"]
    return list(payments.index[np.argsort(-worth.to_numpy())[:limit]])


SOUND = {
    "20.4": [
        alarm,
        but(alarm, moved=lambda a, b: not 0.1 < (b.mean() + 1e-9) / a.mean() < 10),
        alarm_on_whole_tables,
    ],
    "21.4": [expert, linear, policies.careful()],
}
WRONG = {
    "20.4": [
        (but(alarm, skip="gaps"), "empty in half"),
        (but(alarm, skip="stuck"), "stuck at one"),
        (but(alarm, skip="unit"), "100 times"),
        (but(alarm, skip="names"), "small letters"),
        (but(alarm, moved=lambda a, b: b.max() > 20 * a.max()), "divided by 100"),
        (
            but(alarm, moved=lambda a, b: abs(b.mean() - a.mean()) > 2 * a.std()),
            "Summer",
        ),
        (
            but(alarm, moved=lambda a, b: ks_2samp(a, b).pvalue < 0.01),
            "an ordinary May",
        ),
        (
            lambda usual, new: list(new.columns[new.isna().mean() > 0.4]),
            "gusts are rare",
        ),
        (lambda usual, new: list(usual) if alarm(usual, new) else [], "Only `humid`"),
        (lambda usual, new: bool(alarm(usual, new)), "list of column names"),
    ],
    "21.4": [
        (policies.careful(drops_leak=False), "it is a leak"),
        (lambda _, payments, limit: payments.head(limit), "Rank by a model's risk"),
        (lambda _, payments, limit: payments.nlargest(limit, "amount"), "Silver takes"),
        (lambda _, payments, limit: payments, "In January your policy asked for 5,000"),
        (lambda _, payments, limit: range(limit), "positions"),
    ],
}
