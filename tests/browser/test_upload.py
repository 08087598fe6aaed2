from playwright.sync_api import expect

import imbalance_lab as lab
from tools.browser import command, open_notebook


def test_from_a_file_to_a_report(jupyter, page, tmp_path):
    table = lab.simulate(400, prevalence=0.15).frame.rename(
        columns={"rare": "<b>$left$"}
    )
    # The padding takes the upload past a websocket's usual limit of 10 MB.
    text = table.assign(remark="x" * 30_000).to_csv(sep=";", decimal=",")
    (tmp_path / "mine.csv").write_text("My export\n\n" + text)

    notebook = open_notebook(page, jupyter, "15_your_own_data.ipynb")
    for source in (
        "import imbalance_lab as lab",
        "export = lab.load(",
        "example = results",
        "path = example",
        "table = lab.read_table(path)",
        "lab.widgets.UploadExplorer(",
    ):
        notebook.locator(".jp-CodeCell .cm-content", has_text=source).first.click()
        command(page, "notebook:run-cell")
    with page.expect_file_chooser() as chooser:
        notebook.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(notebook).to_contain_text("mine.csv: 400 rows, 5 columns. Skipped line 1")

    notebook.get_by_label("Target column").select_option(index=3)
    expect(notebook).to_contain_text("Are several rows about the same person")
    role = notebook.get_by_label("x2", exact=True)
    role.press("m")  # To the notebook, this would mean "make the cell Markdown".
    role.select_option("Not known in time")
    with page.expect_request(
        lambda request: request.method == "PUT" and "contents" in request.url
    ):
        role.press("Control+s")
    notebook.get_by_role("button", name="Compare").dblclick()
    expect(notebook).to_contain_text("Looking for 1 in '<b>$left$': 60 of 400 rows")
    with page.expect_download() as download:
        notebook.get_by_role("link", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("h1")).to_have_text("What to do about <b>$left$")
    expect(page.locator(".about")).to_contain_text("mine.csv, studied on")
    expect(page.locator("tr", has_text="x2")).to_contain_text("dropped on request")
    assert page.locator("img").first.evaluate("image => image.naturalWidth") > 500
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
