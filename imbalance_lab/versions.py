"""One clear message for libraries that are too old, before they fail obscurely."""

import sys
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement
from packaging.version import Version

# The libraries that lessons call, and the name by which each is imported.
MODULES = {
    "imbalanced-learn": "imblearn",
    "ipywidgets": "ipywidgets",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "pandas": "pandas",
    "scikit-learn": "sklearn",
    "scipy": "scipy",
}
RESTART = "restart the kernel. In Colab, that is Runtime → Restart session."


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
    for wanted in requirements():
        if wanted.name not in MODULES:
            continue
        (least,) = (s.version for s in wanted.specifier if s.operator == ">=")
        versions = [each.version for each in metadata.distributions(name=wanted.name)]
        installed = versions[0] if versions else least
        # An upgrade does not reach a library that Python has already loaded.
        module = sys.modules.get(MODULES[wanted.name])
        in_use = getattr(module, "__version__", installed)
        if Version(in_use) < Version(least):
            old.append(f"{wanted.name} {in_use} (it needs {least})")
            if Version(installed) < Version(least):
                upgrades.append(f'"{wanted}"')
    if not old:
        return
    cure = f"Newer ones are installed already, so {RESTART}"
    if upgrades:
        cure = f"Run\n    %pip install {' '.join(upgrades)}\nand then {RESTART}"
    raise ImportError(
        f"These libraries are too old for Imbalance Lab: {', '.join(old)}. {cure}"
    )
