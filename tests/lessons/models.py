"""Quick models, for attempts at the tasks."""

from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def logistic(**settings):
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=500, **settings))


def forest(**settings):
    return RandomForestClassifier(30, **settings)


def boosting(**settings):
    return HistGradientBoostingClassifier(**{"max_depth": 3, "max_iter": 60} | settings)
