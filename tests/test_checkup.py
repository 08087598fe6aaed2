import json
import sys

import pytest

from imbalance_lab import checkup, cli


def check(capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(["--check"])
    return stop.value.code, capsys.readouterr().out


def test_a_working_set_up_is_ready_even_without_xgboost(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    code, said = check(capsys)
    assert (code, said.count("ok  ")) == (0, 3)
    assert "brew install libomp" in said


def test_each_problem_comes_with_its_cure(capsys, monkeypatch, tmp_path):
    real = checkup.metadata.version
    monkeypatch.setattr(
        checkup.metadata,
        "version",
        lambda n: "1.8.0" if n == "scikit-learn" else real(n),
    )
    files = {
        "kernels/python3/kernel.json": {
            "argv": [str(tmp_path / "gone")],
            "display_name": "Old",
            "language": "python",
        },
        "labconfig/page_config.json": {
            "disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": True}
        },
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(json.dumps(content))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))

    code, said = check(capsys)
    assert code == 1
    for words in (
        "scikit-learn is 1.8.0",
        "delete the folder .venv",
        "PROBLEM  Kernel",
        "ipykernel install",
        "switched off",
        "labextension enable",
    ):
        assert words in said
