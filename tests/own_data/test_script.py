"""The saved script gives the model's own flags, without this package."""

import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OneHotEncoder
from sklearn.svm import LinearSVC

from benchmarks.known_tables import KINDS
from imbalance_lab.own_data.contest import choice
from tests.own_data.tables import compare, known, plain, raw, saved_and_read

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]


def assert_same_from_csv(study, table, new, folder):
    """Give the script the two tables as CSV files, and hold it against the model."""
    script = runpy.run_path(study.save_script(folder / "train.py"))
    for name, rows in {"table.csv": table, "new.csv": new}.items():
        rows.to_csv(folder / name, index=False)
    read = script["read"](folder / "new.csv")
    trained = script["train"](script["read"](folder / "table.csv"))
    chances = script["probability"](trained, read)
    flags = study.model.predict(new) == study.pos_label
    assert chances == approx(study.model.predict_proba(new)[:, 1])
    assert (script["flags"](chances, read) == flags).all()


def test_it_runs_from_the_command_line_where_the_package_is_missing(tmp_path):
    study, new = compare(raw(600)), raw(600, seed=1)
    study.save_script(tmp_path / "train.py")
    (tmp_path / "imbalance_lab.py").write_text("raise ImportError")
    raw(600).to_csv(tmp_path / "table.csv", index=False)
    new.to_csv(tmp_path / "new.csv", index=False)
    command = [sys.executable, "-W", "error", "train.py", "table.csv", "new.csv"]
    (tmp_path / "flags.csv").write_bytes(subprocess.check_output(command, cwd=tmp_path))
    flags = pd.read_csv(tmp_path / "flags.csv")["flagged"]
    assert 0 < flags.sum() < 600
    assert (flags == (study.model.predict(new) == "fraud")).all()


@pytest.mark.parametrize("kind", KINDS)
def test_on_every_table_of_the_benchmark(kind, tmp_path):
    table, new = known(kind)
    assert_same_from_csv(compare(table, **KINDS[kind].given), table, new, tmp_path)


OWN_PIPELINE = make_pipeline(
    make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["town", "size"]),
        (FunctionTransformer(np.tanh), ['x"""\n1']),
    ),
    LogisticRegression(),
)


@pytest.mark.parametrize(
    ("models", "remedy"),
    [
        ("boosting", "SMOTE"),
        ("boosting", "weighted"),
        ("forest", "undersampled"),
        ("linear", "balanced bagging"),
        ("linear", "detector"),
        (GaussianNB(), "weighted"),
        (make_pipeline(MinMaxScaler(), LinearSVC(C=0.5)), "weighted"),
        (OWN_PIPELINE, "oversampled"),
    ],
    ids=lambda given: given if isinstance(given, str) else type(given).__name__,
)
def test_whichever_candidate_wins(models, remedy, tmp_path, monkeypatch):
    monkeypatch.setattr(choice, "winning_remedy", lambda results: 1)
    odd = {"x1": 'x"""\n1', "rare": "it's $1"}
    table, new = (raw(600, seed).rename(columns=odd) for seed in (0, 1))
    table.loc[:9, "it's $1"] = ["FRAUD ", None] * 5
    study = compare(table, "it's $1", models=models, remedies=remedy)
    assert study.winner == remedy
    assert_same_from_csv(study, table, new, tmp_path)


WAYS_TO_WRITE = {
    "a bound": lambda a: np.where(a > -0.5, (a + 1).map("{:.3f}".format), "<0.500"),
    "decimal commas": lambda a: [str(round(v + 5, 3)).replace(".", ",") for v in a],
    "debts in brackets": lambda a: [
        f"${v:,.2f}" if v > 0 else f"(${-v:,.2f})" for v in 900 * a
    ],
    "a unit": lambda a: (70 + 9 * a).map("{:.1f} kg".format),
    "percentages": lambda a: (50 + 9 * a).map("{:.0f}%".format),
    "durations": lambda a: pd.to_timedelta((100 + 10 * a).round(), "h"),
    "dates, day first": lambda a: pd.to_datetime(
        (9000 + 300 * a).round(), unit="D"
    ).dt.strftime("%d/%m/%Y"),
    "quarters": lambda a: [
        f"Q{n % 4 + 1} {2000 + n // 4}" for n in (30 + 8 * a).astype(int)
    ],
    "times of day": lambda a: pd.to_datetime(43_200 + 9000 * a, unit="s").dt.strftime(
        "%H:%M"
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE)
def test_however_the_strongest_column_is_written(way, tmp_path):
    table = plain(800).assign(a=lambda rows: WAYS_TO_WRITE[way](rows["a"]))
    table = table.rename(columns={"b": " reasons (a; b; c)", "rare": " Label"})
    study = compare(table, " Label", budget=0.1, time=False)
    assert study.strongest.index[0] == "a"
    assert study.strongest["a"] > 0.75
    assert_same_from_csv(study, table, table, tmp_path)


def test_a_category_that_the_next_file_stores_as_a_number(tmp_path):
    table = plain().assign(rate=np.array(["5%", "15%", "staff"])[np.arange(1500) % 3])
    table, new = saved_and_read(table), saved_and_read(table[table["rate"] != "staff"])
    assert_same_from_csv(compare(table), table, new, tmp_path)


@pytest.mark.parametrize("time", ["day", None], ids=["told", "assumed"])
def test_rows_with_no_time_are_treated_as_the_study_treated_them(time, tmp_path):
    table, new = known("young loans")
    table.loc[:49, "day"] = pd.NaT
    study = compare(table, time=time)
    assert study.n_rows == (2450 if time else 2500)
    assert_same_from_csv(study, table, new, tmp_path)


def test_a_model_that_no_script_can_name_is_refused(tmp_path):
    unnamed = make_pipeline(FunctionTransformer(lambda X: X), GaussianNB())
    with pytest.raises(ValueError, match="Use save_model"):
        compare(plain(), models=unnamed).save_script(tmp_path / "train.py")
    assert not (tmp_path / "train.py").exists()


def test_it_holds_only_the_helpers_that_its_model_uses(tmp_path):
    numbers, text = (
        compare(table)
        .save_script(tmp_path / "train.py", overwrite=True)
        .read_text("utf-8")
        for table in (plain(), known("free text")[0])
    )
    assert ("class WordScore" in numbers, "class WordScore" in text) == (False, True)
    assert "imblearn" not in numbers
