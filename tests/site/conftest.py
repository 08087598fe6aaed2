import pytest

from publish.assets import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site's address, under a sub-path."""
    from tools import browser

    (served := tmp_path_factory.mktemp("served") / "course").symlink_to(ROOT / "_site")
    with browser.file_server(served.parent) as address:
        yield f"{address}course/"


@pytest.fixture
def page():
    """A page that fails its test on a script's error, or a request to another host."""
    from tools import browser

    problems = []

    def guard(route):
        if route.request.url.startswith(("http://127.0.0.1:", "file:")):
            return route.continue_()
        problems.append(route.request.url)
        return route.abort()

    with browser.chromium(1280, 800) as page:
        page.context.route("**", guard)
        page.on("pageerror", problems.append)
        page.on("response", lambda r: r.status >= 400 and problems.append(r.url))
        yield page
    assert problems == []
