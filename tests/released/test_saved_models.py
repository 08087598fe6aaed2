"""What users stored with earlier versions still opens, and means the same.

Format 1, of version 0.1.0, is in this folder, and format 2, of version 0.2.0, is in
format2/. Each has models with the answers that they gave, a course folder, and the
code of the lessons that call `compare`, which nbval runs.
"""

import shutil
from pathlib import Path

import joblib
import pandas as pd
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.metrics import get_scorer

import imbalance_lab as lab

HERE = Path(__file__).parent
SAVED = sorted(HERE.rglob("*.joblib"))
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_model = pytest.mark.parametrize(
    "path", SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


@every_model
def test_a_model_gives_the_same_answers_also_when_saved_again(path, tmp_path):
    rows, loaded = pd.read_csv(path.with_name("answers.csv")), joblib.load(path)
    joblib.dump(loaded, tmp_path / "again.joblib")
    for model in (loaded, joblib.load(tmp_path / "again.joblib")):
        expected = rows[f"{path.stem} probability"].to_numpy()
        assert model.predict_proba(rows)[:, 1] == approx(expected, abs=1e-9)
        assert model.predict(rows).tolist() == rows[f"{path.stem} answer"].tolist()
        assert model.classes_.tolist() == ["legit", "fraud"]


def test_a_model_of_format_1_gains_what_new_models_can_do():
    model, rows = joblib.load(HERE / "linear.joblib"), pd.read_csv(HERE / "answers.csv")
    assert get_scorer("roc_auc")(model, rows, rows["rare"]) > 0.8
    assert not hasattr(clone(model), "threshold")
    rows = rows[rows["rate"] != "staff"]
    retyped = rows.assign(rate=rows["rate"].map({"5%": 0.05, "15%": 0.15}))
    assert model.predict_proba(retyped) == approx(model.predict_proba(rows))


def test_a_model_of_format_2_still_notices_a_broken_batch():
    model = joblib.load(HERE / "format2/linear.joblib")
    rows = pd.read_csv(HERE / "format2/answers.csv")
    with pytest.warns(UserWarning, match="'x2' runs from"):
        model.predict(rows.assign(x2=1000 * rows["x2"]))


def test_progress_reads_a_notebook_that_a_learner_saved(tmp_path):
    shutil.copy(HERE / "format2/saved_notebook.json", tmp_path / "mine.ipynb")
    progress = lab.progress(tmp_path)
    assert progress.query("solved > 0")["solved"].to_dict() == {"02": 1}
    assert progress.query("tried > 0")["tried"].to_dict() == {"15": 1}
