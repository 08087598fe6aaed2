import os

import matplotlib
import pytest
from hypothesis import settings

from tools.build_lessons import STRICT_KERNEL

matplotlib.use("Agg")
# The kernels that nbval starts inherit this. They also get one thread each, since
# two test processes that both use every core are much slower.
os.environ.update(STRICT_KERNEL, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
settings.register_profile("course", deadline=None, derandomize=True, database=None)
settings.load_profile("course")


def pytest_collection_modifyitems(items):
    try:
        import xgboost  # noqa: F401
    except (ImportError, ValueError):  # On macOS it needs a system library.
        for item in items:
            if item.name == "troubleshooting.md":
                item.add_marker(pytest.mark.skip(reason="XGBoost cannot be loaded"))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
