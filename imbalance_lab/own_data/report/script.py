"""A model as a script that does not need this package.

Nothing is written a second time. The script has the model's own pipeline, spelt out,
and the source of those definitions in ``portable`` that the pipeline needs.
"""

import ast
import inspect
import sys
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from imbalance_lab.own_data import portable
from imbalance_lab.own_data.model import Model
from imbalance_lab.own_data.setup import Setup

TEMPLATE = Path(__file__).with_name("templates") / "script.py.txt"
# In an order in which each needs only those before it.
PORTABLE = ("cells", "reading", "steps", "scores")
LINE_LENGTH = 88


def source(model: Model, setup: Setup) -> str:
    imports: set[str] = set()
    labels, costs = setup.rows.labels, model.answers["costs"]
    table, raw_types = setup.rows.table, {}
    if model.columns.raw:
        raw_types = {name: str(table[name].dtype) for name in model.columns.formats}
    time = setup.spec.time_column
    # Where the time is only assumed, the rows that lack one are still there.
    has_timeless_rows = time and setup.values[time].hasnans
    constants = {
        "TARGET": setup.spec.target,
        "LABELS": labels.classes | ({"": 0} if labels.blank_is_negative else {}),
        "TIME": None if has_timeless_rows else time,
        "RAW_TYPES": raw_types,
        "PIPELINE": model.pipeline,
        "CURVE": model.curve_,
        "THRESHOLD": model.threshold,
        "PRICES": costs if model.threshold is None else None,
        "PRICE_FORMATS": model.price_formats_,
        "LEAST_SAVING": model.least_saving,
    }
    spelt = {
        name: _code(value, imports, len(name) + 3) for name, value in constants.items()
    }
    template = Template(TEMPLATE.read_text("utf-8"))
    main = template.substitute(spelt, imports="", helpers="")
    helpers = _portable_definitions(main, imports)
    return template.substitute(spelt, imports=_import_block(imports), helpers=helpers)


def _code(value: Any, imports: set[str], used: int = 0, indent: int = 0) -> str:
    """The Python that makes this value again. It notes what that must import.

    ``used`` is how much of the line is taken already.
    """
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float) and not np.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, str, slice):
        return repr(value)
    if type(value) is list:
        opening, items, closing = "[", [("", item) for item in value], "]"
    elif type(value) is tuple:
        opening, items, closing = "(", [("", item) for item in value], ")"
    elif type(value) is dict:
        opening, closing = "{", "}"
        items = [(f"{_code(key, imports)}: ", item) for key, item in value.items()]
    elif inspect.isroutine(value) or isinstance(value, type | np.ufunc):
        return _imported(value, imports)
    else:
        opening, closing = f"{_imported(type(value), imports)}(", ")"
        items = [(f"{name}=", item) for name, item in _settings(value).items()]

    inner = indent + 4
    parts = [
        start + _code(item, imports, inner + len(start), inner) for start, item in items
    ]
    lone_comma = "," if type(value) is tuple and len(parts) == 1 else ""
    line = f"{opening}{', '.join(parts)}{lone_comma}{closing}"
    if "\n" not in line and used + len(line) < LINE_LENGTH:
        return line
    lines = "".join(f"{' ' * inner}{part},\n" for part in parts)
    return f"{opening}\n{lines}{' ' * indent}{closing}"


def _settings(value: Any) -> dict[str, Any]:
    """The arguments that made an estimator or a splitter, apart from the defaults."""
    parameters = inspect.signature(type(value).__init__).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.name != "self"}
    if hasattr(value, "get_params"):
        settings = value.get_params(deep=False)
    elif all(hasattr(value, name) for name in defaults):
        settings = {name: getattr(value, name) for name in defaults}
    else:
        raise ValueError(f"A script cannot name {value!r}. Use save_model instead.")
    return {n: v for n, v in settings.items() if repr(v) != repr(defaults.get(n, ...))}


def _imported(thing: Any, imports: set[str]) -> str:
    """The name of a class or function, from the shortest module that has it."""
    name, parts = thing.__name__, getattr(thing, "__module__", "numpy").split(".")
    if ".".join(parts).startswith(portable.__name__):
        return name
    for length in range(1, len(parts) + 1):
        module = ".".join(parts[:length])
        is_public = parts[0] not in ("__main__", "imbalance_lab")
        if is_public and getattr(sys.modules.get(module), name, None) is thing:
            line = f"from {module} import {name}"
            # Two libraries may use one name, as for their Pipeline.
            if any(other.endswith(f" import {name}") for other in imports - {line}):
                imports.add(f"import {module}")
                return f"{module}.{name}"
            if module != "builtins":
                imports.add(line)
            return name
    raise ValueError(f"A script cannot name {thing!r}. Use save_model instead.")


def _portable_definitions(main: str, imports: set[str]) -> str:
    """The source of all that ``main`` needs from `portable`, directly or not."""
    definitions: dict[str, str] = {}
    libraries: dict[str, str] = {}
    for module in PORTABLE:
        text = Path(portable.__file__).with_name(f"{module}.py").read_text("utf-8")
        lines, start = text.splitlines(keepends=True), 0
        for node in ast.parse(text).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                libraries |= _import_lines(node)
            elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign):
                # It takes the comments and blank lines above it along.
                definitions[_name_of(node)] = "".join(lines[start : node.end_lineno])
            start = node.end_lineno or 0

    needed, waiting = set(), _names_in(main)
    while waiting:
        name = waiting.pop()
        needed.add(name)
        waiting |= _names_in(definitions.get(name, "")) - needed
    imported = needed & (libraries.keys() - definitions.keys())
    imports |= {libraries[name] for name in imported}
    return "".join(text for name, text in definitions.items() if name in needed).strip()


def _name_of(node: ast.FunctionDef | ast.ClassDef | ast.Assign) -> str:
    return ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else node.name


def _names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def _import_lines(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
    return {a.asname or a.name: f"{start}import {ast.unparse(a)}" for a in node.names}


def _import_block(imports: set[str]) -> str:
    return "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
