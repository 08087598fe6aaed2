"""The report, and saving without loss."""

import re
from html.parser import HTMLParser

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab
from imbalance_lab.own_data.report.numbers import amount, cut_off, share
from tests.own_data.tables import NASTY, compare, customers, known, plain, raw

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html[max(0, html.find("<body>")) :])
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]
        self.text += " " if tag in ("td", "th") else ""

    def handle_data(self, data):
        self.text += data


def parts_of(result, folder):
    """The manager's part and the technical part."""
    html = result.save_report(folder / "report.html").read_text("utf-8")
    return [*map(Page, html.split("The technical part"))]


def test_the_report_is_one_page_in_which_the_users_text_stays_text(tmp_path):
    table = raw().replace({"rare": {"fraud": NASTY}})
    table = table.rename(columns={"rare": NASTY, "x1": "<s>{{ 6 * 7 }}¶\n"})
    table.attrs["file"] = "<em>.csv"
    table["<q>"], models = table[NASTY], {"<u>": LogisticRegression()}
    study = compare(table, NASTY, models=models, remedies="weighted", random_state=7)
    assert study.verdict[0].startswith("Open question: Is '<q>' known")
    page = Page(study.save_report(tmp_path / "new/report.html").read_text("utf-8"))
    for each in (page, Page(study._repr_html_())):
        assert not each.tags & {"script", "s", "q", "u", "em"}
        assert NASTY in each.text
        assert "<s>{{ 6 * 7 }}¶" in each.text
    assert "<span>$</span>" in study._repr_html_()
    assert {link[:22] for link in page.links} == {"data:image/png;base64,"}
    assert "Seed 7" in page.text


def test_the_managers_part_has_the_decision_one_picture_and_no_python(tmp_path):
    table = customers(600, 3).assign(refund=lambda t: t["rare"])
    table.loc[:19, "rare"] = None
    table.to_csv(tmp_path / "claims.csv", index=False)
    costs = lab.Costs(false_alarm=1200, miss=9000)
    study = compare(lab.read_table(tmp_path / "claims.csv"), costs=costs, budget=400)
    (page, _), counts = parts_of(study, tmp_path), study.estimate.counts
    for words in (
        f"claims.csv, studied on {study.day.day} {study.day:%B %Y}",
        "Another 20 have no label",
        "at most 400 of every 1,780 rows can be checked",
        "Open question: Is 'refund' known when you decide?",
        "Open question: Are several rows about the same person",
        study.verdict[len(study.questions)],
        f"Cases {counts.tp} found {counts.fn} missed",
        f"1,000 {study.checks['model'][1000]:.0f} {study.checks['random'][1000]:.0f}",
        f"the model costs {study.estimate.cost * 1780:,.0f}",
    ):
        assert words in page.text
    assert len(page.links) == 1
    assert not re.search(r"\w=|\de[-+]\d|Costs\(|\\|AUC|nan\b|None", page.text)


def test_the_technical_part_has_what_a_referee_asks_for(tmp_path):
    table = plain().assign(new=lambda t: 1 / (1 + np.exp(3.2 - 1.5 * t["a"])))
    review = lab.evaluate(table, "rare", "new", current="b")
    _, page = parts_of(review, tmp_path)
    for name, row in pd.concat(
        [review.diagnostics, review.calibration.to_frame()]
    ).iterrows():
        assert f"{name} {row.estimate:z.3f} {row.low:z.3f} {row.high:z.3f}" in page.text
    assert f"10% {review.net_benefit.loc[0.1, 'model']:.4f}" in page.text
    assert "Against today's rule" in page.text
    assert len(page.links) == 4


OUTCOMES = {
    "Here a false alarm costs 1": lambda: compare(plain(), budget=100),
    "not worth using": lambda: compare(plain().assign(a=0, b=0)),
    "oversampled": lambda: compare(known("copied rare rows")[0]),
    "next period": lambda: compare(known("a fading signal")[0], time="day"),
    "the row's 'amount'": lambda: compare(
        known("a price for each row")[0], costs=lab.Costs(false_alarm=9, miss="amount")
    ),
    "Flag from a score of": lambda: lab.evaluate(plain(), "rare", "a"),
    "outnumber the budget": lambda: lab.evaluate(
        plain().assign(a=0.5), "rare", "a", budget=0.1
    ),
}


@pytest.mark.parametrize("words", OUTCOMES)
def test_other_outcomes_get_a_whole_report(words, tmp_path):
    manager, technical = parts_of(OUTCOMES[words](), tmp_path)
    assert words in manager.text
    assert not re.search(r"\bnan\b|\binf\b|None", manager.text + technical.text)
    assert ("false alarms" in manager.text) == (words != "oversampled")


def test_figures_are_written_for_people():
    sums = {
        1163.4: "1,163",
        2e7: "20,000,000",
        99.5: "99.50",
        40.0: "40",
        0.0196: "0.02",
    }
    assert {number: amount(number) for number in sums} == sums
    assert [amount(72.29, beside=265), amount(40, beside=72.29)] == ["72", "40.00"]
    shares = [0, 0.00052, 0.0404, 0.596, 0.998, 1]
    assert list(map(share, shares)) == ["0%", "0.052%", "4%", "60%", "over 99%", "100%"]
    scores = np.array([0.1, 0.9991, 0.99924, 0.9999])
    assert [cut_off(t, scores) for t in (0.1, 0.99924)] == ["0.1", "0.9992"]


@pytest.mark.parametrize(
    ("method", "name"),
    [("save_report", "r.html"), ("save_script", "s.py"), ("save_model", "m.joblib")],
)
def test_no_save_replaces_earlier_work_unless_it_is_asked_to(method, name, tmp_path):
    save, path = getattr(compare(plain(600)), method), tmp_path / name
    path.write_text("earlier work")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        save(path)
    assert path.read_text() == "earlier work"
    content = save(path, overwrite=True).read_bytes()
    assert save(path).read_bytes() == content != b"earlier work"  # The same is no loss.
    with pytest.raises(ValueError, match="must end in"):
        save(tmp_path / "data.csv")


def test_a_saved_model_loads_with_joblib(tmp_path):
    study = compare(plain(600))
    loaded = joblib.load(study.save_model(tmp_path / "model.joblib"))
    assert (loaded.predict_proba(plain()) == study.model.predict_proba(plain())).all()


def test_a_saved_list_runs_no_formula_in_a_spreadsheet(tmp_path):
    table = pd.DataFrame({"=who": ["=1+1", "Zoë"], "value": [-1.5, 2]})
    text = lab.save_table(table, tmp_path / "list.csv").read_text("utf-8-sig")
    assert text == "'=who,value\n'=1+1,-1.5\nZoë,2.0\n"
