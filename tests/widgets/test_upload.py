import datetime

import imbalance_lab as lab
from tests.widgets.examples import make


def upload(explorer, text, name="<b>mine.csv"):
    file = {
        "name": name,
        "type": "",
        "size": len(text),
        "content": memoryview(text.encode()),
    }
    explorer.inputs["file"].value = [
        file | {"last_modified": datetime.datetime.now(datetime.UTC)}
    ]


def shown(explorer):
    return " ".join(getattr(child, "value", "") for child in explorer.widget.children)


def test_an_ambiguous_file_blocks_the_run_until_it_is_settled():
    explorer = make("UploadExplorer")
    upload(explorer, "a;$b^{$\n1.234;x\n2.345;y\n3.456;x\n")
    assert "for decimals or for thousands" in shown(explorer)
    assert explorer.inputs["run"].disabled

    explorer.inputs["decimal"].value = ","
    assert explorer.table["a"].tolist() == [1234, 2345, 3456]
    assert (explorer.error, explorer.numbers) == (None, {"x": 2, "y": 1})
    assert "&lt;b&gt;mine.csv" in shown(explorer)
    explorer.inputs["run"].click()
    assert "Only 1 rows are" in shown(explorer)


def test_a_result_is_forgotten_when_a_choice_changes():
    explorer = make("UploadExplorer")
    upload(explorer, lab.simulate(200, 0.15).frame.to_csv(index=False))
    explorer.inputs["miss"].value = 4
    explorer.inputs["run"].click()
    assert explorer.study.goal.costs == lab.Costs(false_alarm=1, miss=4)
    assert "Download the report" in shown(explorer)
    explorer.inputs["drop"].value = ["x1"]
    assert explorer.study is None
    assert "Download the report" not in shown(explorer)
