import pytest

from imbalance_lab import cli


def test_it_copies_every_lesson_to_my_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["--no-launch"])
    copies = sorted((tmp_path / "my-lessons").iterdir())
    assert [c.read_bytes() for c in copies] == [
        n.read_bytes() for n in sorted(cli.material())
    ]
    assert copies[0].name == "00_start_here.ipynb"


def test_a_learners_file_is_never_overwritten(tmp_path):
    mine = tmp_path / "02_metrics.ipynb"
    mine.write_text("my work")
    cli.main([str(tmp_path), "--no-launch"])
    cli.main([str(tmp_path), "--no-launch", "--fresh", "2"])
    (tmp_path / "02_metrics-fresh.ipynb").write_text("more work")
    cli.main([str(tmp_path), "--no-launch", "--fresh", "02_metrics"])
    assert mine.read_text() == "my work"
    assert (tmp_path / "02_metrics-fresh.ipynb").read_text() == "more work"
    fresh = tmp_path / "02_metrics-fresh-2.ipynb"
    assert fresh.read_bytes() == cli.find_lesson("02").read_bytes()


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("--port 9000", "my-lessons", ["--port=9000"]),
        ("--no-browser work", "work", ["--no-browser"]),
        ("work --port=9000 --allow-root", "work", ["--port=9000", "--allow-root"]),
    ],
)
def test_other_options_go_to_jupyterlab(words, folder, passed_on):
    options, rest = cli.parse(words.split())
    assert (str(options.folder), rest) == (folder, passed_on)


def test_it_listens_on_loopback_unless_told_otherwise(tmp_path):
    ours = cli.jupyter_arguments(tmp_path, "a.ipynb", [])
    assert "--ServerApp.ip=127.0.0.1" in ours
    assert not any("token" in word for word in ours)
    theirs = cli.jupyter_arguments(tmp_path, "a.ipynb", ["--ip=::1"])
    assert [word for word in theirs if "ip=" in word] == ["--ip=::1"]


def test_bad_requests_say_why(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the lessons"):
        cli.main([str(tmp_path / "file"), "--no-launch"])
    with pytest.raises(SystemExit):
        cli.main(["--fresh", "99"])
    assert "choose from 00, 01" in capsys.readouterr().err
