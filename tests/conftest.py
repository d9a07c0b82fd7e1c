import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of published lists, totals and trees."""
    folder = os.environ.get("GUESSTREE_REFERENCE")
    if not folder:
        pytest.skip("set GUESSTREE_REFERENCE to the folder of published lists and totals")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep each test away from the user's saved defaults and trees."""
    monkeypatch.setenv("GUESSTREE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def usual_width(monkeypatch):
    """Wrap output the same way, however wide the terminal that runs the tests."""
    monkeypatch.delenv("COLUMNS", raising=False)


def pytest_sessionfinish(session):
    """In CI a skipped test is a failed one."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("GUESSTREE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
