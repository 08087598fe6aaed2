import pytest

from tools import browser


@pytest.fixture(scope="session")
def jupyter(tmp_path_factory):
    with browser.server(tmp_path_factory.mktemp("learner")) as info:
        yield info


@pytest.fixture
def page():
    with browser.chromium() as page:
        yield page
