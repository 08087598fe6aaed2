"""The pages' templates, styles and scripts."""

from pathlib import Path
from typing import Any

import jinja2

STATIC = Path(__file__).with_name("static")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def part(name: str, *values: Any) -> str:
    """One macro of parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*values))
