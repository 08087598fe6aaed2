from nbformat.v4 import new_code_cell

from tools.build_lessons import read, run, script_of


def test_lesson_11_loses_only_a_section():
    notebook = read(script_of("11"))
    notebook.cells.insert(0, new_code_cell("import sys; sys.modules['xgboost'] = None"))
    assert run(notebook) == []
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("could not be loaded" in output.get("text", "") for output in outputs)
