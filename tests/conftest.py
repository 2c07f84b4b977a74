import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from selections import EVERY_PYTHON, USE_DEPENDENCIES

from oracle.cli.process import collect_garbage_seldom
from oracle.library import REFERENCES

pytest.register_assert_rewrite("support")

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=100, derandomize=True, **_COMMON)
settings.register_profile("fuzz", max_examples=2000, derandomize=False, print_blob=True, **_COMMON)
settings.load_profile("quick")


def pytest_configure(config):
    collect_garbage_seldom()
    config.addinivalue_line("markers", "every_python: depends on the version of Python")
    config.addinivalue_line("markers", "dependencies: depends on the version of a library")


@pytest.hookimpl(tryfirst=True)  # The marks must be there before `-m` selects by them.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(EVERY_PYTHON) and not item.get_closest_marker("strength"):
            item.add_marker("every_python")
        if item.nodeid.startswith(USE_DEPENDENCIES):
            item.add_marker("dependencies")


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, default=1, help="seeds for each test of strength")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames and metafunc.definition.get_closest_marker("strength"):
        metafunc.parametrize("seed", range(1, metafunc.config.getoption("seeds") + 1))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, request):
    """Each test has its own settings and data. The cache of builds and inputs is shared."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(request.config.cache.mkdir("builds")))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("ORACLE_TESTCASE_AC", raising=False)
    for name in ("FORCE_COLOR", "COLUMNS", "PY_COLORS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def write(tmp_path_factory, monkeypatch):
    """Write a file in the working directory, which is new and whose name is no clue."""
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def configure(home):
    def configure(text):
        os.makedirs(home / "oracle", exist_ok=True)
        (home / "oracle/config.toml").write_text(text)

    return configure


@pytest.fixture(scope="session")
def browser():
    from browsing import chromium  # Selenium is slow to import.
    from support import needs_tool

    with chromium(needs_tool("chromium"), needs_tool("chromedriver")) as driver:
        yield driver


@pytest.fixture
def planted(tmp_path):
    """An environment in which some implementations of islands miscount when there are three."""

    def planted(*names):
        shutil.copytree(REFERENCES, tmp_path / "reference")
        for name in names:
            with (tmp_path / f"reference/islands/{name}.py").open("a") as file:
                file.write("right = solve\nsolve = lambda grid: right(grid) + (right(grid) == 3)\n")
        return os.environ | {"PYTHONPATH": str(tmp_path)}

    return planted


@pytest.fixture
def gap(write):
    """A problem with few enough inputs to run them all: the distance between two numbers."""
    text = """
def read(r):
    return r.int(0, 6, end=" "), r.int(0, 6)

def solve(a, b):
    return abs(a - b)
"""
    return str(write("gap.py", text))
