"""One clear message for libraries that are too old, before they fail obscurely."""

import sys
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement
from packaging.version import Version

# The libraries that lessons call, and the name by which each is imported.
MODULES = {"scikit-learn": "sklearn", "imbalanced-learn": "imblearn"}
MODULES |= {
    name: name for name in ("ipywidgets", "matplotlib", "numpy", "pandas", "scipy")
}


def requirements() -> list[Requirement]:
    """What the package cannot do without. XGBoost and the extras have markers."""
    try:
        listed = map(Requirement, metadata.requires("imbalance-lab") or ())
    except metadata.PackageNotFoundError:  # Imported straight from a checkout.
        return []
    return [each for each in listed if each.marker is None]


@cache
def refuse_old() -> None:
    old, upgrades = [], []
    for wanted in (each for each in requirements() if each.name in MODULES):
        (least,) = (s.version for s in wanted.specifier if s.operator == ">=")
        # An upgrade does not reach a library that Python has already loaded.
        loaded = getattr(sys.modules.get(MODULES[wanted.name]), "__version__", None)
        installed = [each.version for each in metadata.distributions(name=wanted.name)]
        found = loaded or next(iter(installed), least)
        if Version(found) < Version(least):
            old.append(f"{wanted.name} {found} (it needs {least})")
            upgrades.append(f'"{wanted}"')
    if old:
        raise ImportError(
            f"These libraries are too old for Imbalance Lab: {', '.join(old)}. Run\n"
            f"    %pip install {' '.join(upgrades)}\n"
            "and then restart the kernel. In Colab, that is Runtime → Restart session."
        )
