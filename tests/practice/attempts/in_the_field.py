"""Lessons 16 to 19."""

from functools import partial as but

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit
from scipy.stats import binomtest, fisher_exact
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import MultinomialNB


def rate(flights, by="carrier", gap=2):
    parts = []
    for _, own in flights.groupby(by):
        when, so_far = own["when"], np.r_[0, own["cancelled"].cumsum()]
        end = when.searchsorted(when - pd.Timedelta(hours=gap), side="right")
        start = when.searchsorted(when - pd.Timedelta(hours=24))
        parts.append(pd.Series(so_far[end] - so_far[start], own.index) / (end - start))
    return pd.concat(parts)


def yesterday(flights):
    day = flights["when"].dt.normalize()
    return day.map(flights["cancelled"].groupby(day).mean().shift()).to_numpy()


def same_flight(flights):
    return flights.groupby(["carrier", "flight"])["cancelled"].shift()


def applied(flights):
    return flights.groupby("dest").apply(rate)


def by_carrier(change):
    return lambda flights: flights.groupby("carrier")["cancelled"].transform(change)


def audit(y, flagged, group, method="wilson", slip=""):
    table = pd.DataFrame(columns=["recall", "low", "high", "unusual"])
    overall = flagged[y == 1].mean()
    if slip == "mean of groups":
        overall = flagged[y == 1].groupby(group).mean().mean()
    for name in group[y == 1].unique():
        mine = (group == name) & (flagged if slip == "precision" else y == 1)
        hits, n = int((flagged & (y == 1))[mine].sum()), int(mine.sum())
        recall, size = hits / n, (group == name).sum() if slip == "all rows" else n
        margin = 2 * np.sqrt(recall * (1 - recall) / size)
        low, high = recall - margin, recall + margin
        if method != "simple":
            low, high = binomtest(hits, n).proportion_ci(method=method)
        others = flagged[(y == 1) & (group != name)]
        counts = [[hits, n - hits], [others.sum(), (~others).sum()]]
        unusual = {
            "fisher": fisher_exact(counts).pvalue < 0.01,
            "any gap": abs(recall - overall) > 0.1,
            "never": False,
            "one side": high < overall,
            "inside": low <= overall <= high,
        }.get(slip, not low <= overall <= high)
        table.loc[name] = recall, low, high, unusual
    return table


def search(texts, examples, ask, model=None, words=TfidfVectorizer, step=40, slip=""):
    X, model = words().fit_transform(texts), model or LogisticRegression()
    rows = [row for row in range(22) if row not in examples][:20]
    rows, labels = [*examples, *rows], [1, 1, *ask(rows)]
    for _ in range(480 // step + (slip == "too many")):
        scores = model.fit(X[rows], labels).predict_proba(X)[:, 1]
        scores = (
            np.random.default_rng(len(rows)).random(len(texts))
            if slip == "luck"
            else scores
        )
        if slip != "repeats":
            scores[rows] = -1
        batch = np.argsort(-scores)[:step].tolist()
        rows, labels = rows + batch, labels + list(ask(batch))
    return np.array(rows)[(np.array(labels) == 1) | (slip == "all asked")]


def search_by_likeness(texts, examples, ask, rounds=20):
    X, found, asked = (
        TfidfVectorizer().fit_transform(texts),
        list(examples),
        [*examples],
    )
    for _ in range(rounds):
        likeness = cosine_similarity(X, X[found]).max(axis=1)
        likeness[asked] = -1
        batch = np.argsort(-likeness)[:25]
        asked += batch.tolist()
        found += batch[ask(batch) == 1].tolist()
    return found


def lopsided(z, y, gamma=2, weight=1, slip=""):
    p = expit(z)
    log_p, log_q = (
        (np.log(p), np.log(1 - p)) if slip == "log" else (log_expit(z), log_expit(-z))
    )
    slope = p**gamma * (p - (slip != "fixed factor") * gamma * (1 - p) * log_q)
    losses = np.where(y == 1, -weight * log_p, -(p**gamma) * log_q)
    return losses, np.where(y == 1, weight * (p - 1), slope)


def cubed(z, y):
    losses = np.where(y == 1, np.logaddexp(0, -z), expit(z) ** 3)
    return losses, np.where(y == 1, -expit(-z), 3 * expit(z) ** 3 * expit(-z))


def a_tenth(z, y):
    weights = np.where(y == 1, 1, 0.1)
    return weights * -log_expit((2 * y - 1) * z), weights * (expit(z) - y)


def focal(z, y):
    losses, slopes = lopsided(np.where(y == 1, -z, z), np.zeros_like(y))
    return losses, np.where(y == 1, -slopes, slopes)


SOUND = {
    "16.4": [rate, but(rate, by="dest", gap=3), yesterday, same_flight, applied],
    "17.4": [
        audit,
        but(audit, method="exact"),
        but(audit, slip="fisher"),
        lambda y, flagged, group: audit(y, flagged, group).reindex(group.unique()),
    ],
    "18.4": [
        search,
        but(search, model=MultinomialNB(alpha=0.1), words=CountVectorizer, step=20),
        search_by_likeness,
    ],
    "19.4": [but(lopsided, gamma=1), but(lopsided, gamma=3, weight=2), cubed, a_tenth],
}
WRONG = {
    "16.4": [
        (by_carrier("mean"), "looks into the future"),
        (
            lambda f: f["cancelled"].groupby(f["when"].dt.date).transform("mean"),
            "future",
        ),
        (by_carrier(lambda s: s.rolling(10).mean()), "own outcome"),
        (by_carrier(lambda s: s.shift().rolling(10).mean()), "Leave a gap"),
        (but(rate, gap=1), "Leave a gap"),
        (lambda f: rate(f.assign(carrier=0), gap=1.9), "Leave a gap"),
        (lambda f: f["cancelled"].shift(40).rolling(50).mean(), "not in rows"),
        (lambda f: rate(f).to_numpy(), "in another order"),
        (lambda f: f["when"].dt.day_of_week, "no use of earlier cancellations"),
        (lambda f: rate(f)[:100], "one number for each"),
    ],
    "17.4": [
        (but(audit, method="simple"), "Use Wilson's"),
        (but(audit, method="simple", slip="all rows"), "rare rows alone"),
        (but(audit, slip="precision"), "not the groups' recalls"),
        (but(audit, slip="any gap"), "well within luck"),
        (but(audit, slip="inside"), "same as everyone's"),
        (but(audit, slip="mean of groups"), "among all the rows"),
        (but(audit, slip="one side"), "either direction"),
        (lambda *given: audit(*given)[1:], "and no row"),
        (
            lambda y, flagged, group: (
                audit(y, flagged, group)
                .reindex(group.unique())
                .fillna({"unusual": True})
            ),
            "has no rare case",
        ),
        (but(audit, slip="never"), "did not call it unusual"),
        (lambda *given: audit(*given).reset_index(), "groups as its index"),
    ],
    "18.4": [
        (but(search, slip="too many"), "more than 500 labels"),
        (but(search, slip="repeats"), "same labels again"),
        (but(search, slip="luck"), "You can find far more"),
        (but(search, slip="all asked"), "and no others"),
        (lambda *given: len(search(*given)), "not their count"),
        (but(search_by_likeness, rounds=4), "budget unspent"),
    ],
    "19.4": [
        (but(lopsided, slip="fixed factor"), "not the slope of your loss"),
        (but(lopsided, slip="log"), "log_expit"),
        (but(lopsided, gamma=0), "at most a tenth"),
        (lambda z, y: lopsided(z, y)[::-1], "losses first"),
        (lambda z, y: (lopsided(z, y)[0], -lopsided(z, y)[1]), "wrong way round"),
        (focal, "must spare the rare one"),
        (lambda z, y: [-part for part in lopsided(z, y)], "at least 0"),
        (lambda z, y: [part.mean() for part in lopsided(z, y)], "not their means"),
    ],
}
