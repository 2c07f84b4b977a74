import io
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml
from rich.cells import cell_len
from rich.console import Console
from support import (
    ORACLE,
    ROOT,
    check,
    eventually,
    islands,
    needs,
    needs_tool,
    run_cli,
    sample,
)

from oracle.report import files, table, words
from oracle.report.portable import without_folders
from oracle.report.result import Report
from oracle.verdicts import Verdict

WRONG = islands(answer="len(land)")
#: These tests are about the pages, so one input on which WRONG fails is enough.
QUICKLY = ("--input", sample("islands"))


def drawn(width, *rows):
    facts = {"language": "python", "max_seconds": 0.25, "max_memory_mb": 9, "message": "said"}
    reports = [Report(path, problem, verdict=Verdict(v), **facts) for path, problem, v in rows]
    console = Console(file=io.StringIO(), width=width)
    table.print_table(console, reports)
    return console.file.getvalue().partition("\n\n")[0].splitlines()


STUDY = [
    ("study/bo/백준/Silver/4963. 섬의 개수/섬의 개수.py", "islands", "AC"),
    ("study/bo/백준/Gold/2573. 빙산/빙산.py", "iceberg", "TLE"),
    ("study/ann/week1/4963.py", "islands", "WA"),
]


def test_the_table_is_grouped_by_member_and_problem():
    assert drawn(80, *STUDY) == [
        "file                                  verdict  problem  language  time    memory",
        "study/ann/week1/ (0 of 1 passed)",
        "  4963.py                             WA       islands  python    0.25 s  9 MB",
        "study/bo/백준/ (1 of 2 passed)",
        "  Gold/2573. 빙산/빙산.py             TLE      iceberg  python    0.25 s  9 MB",
        "  …lver/4963. 섬의 개수/섬의 개수.py  AC       islands  python    0.25 s  9 MB",
    ]


@pytest.mark.parametrize("width", [30, 40, 60])
def test_a_narrow_table_keeps_files_and_verdicts(width):
    lines = drawn(width, *STUDY)
    assert max(map(cell_len, lines)) <= width
    assert re.search(r"4963\.py +WA.*빙산\.py +TLE.*개수\.py +AC", " ".join(lines))


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("4963.cpp", "int main() {\n  return absent;\n}\n", r"4963.cpp:2:\d+: error: .*absent"),
        ("4963.py", "\n((\n", r"SyntaxError: '\(' was never closed"),
    ],
)
def test_a_compile_error_has_its_first_line(write, name, source, said):
    needs("cpp")
    report, console = check(write(name, source)), Console(file=io.StringIO())
    table.print_table(console, [report])
    assert re.search(said, words.first_error(report))
    assert f"does not compile\n    {words.first_error(report)}\n" in console.file.getvalue()


@pytest.fixture
def study(write):
    write("our study/ann/4963.py", islands())
    write("our study/bo #2/섬의 개수.py", WRONG)
    write("our study/cy/4963.py", "((")
    return Path("our study").absolute()


@pytest.fixture
def phone(browser):
    screen = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    yield browser
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def fits(phone):
    return phone.execute_script("return document.documentElement.scrollWidth") <= 360


@pytest.mark.strength
def test_one_page_has_a_summary_that_links_to_each_result(phone, study, home):
    run_cli("check", study, *QUICKLY, "--html", "all.html")
    phone.get(Path("all.html").absolute().as_uri())
    assert phone.title == "Results for 3 solutions"
    assert fits(phone)
    phone.find_element("link text", "섬의 개수.py").click()
    assert phone.find_element("css selector", ":target h1").text.startswith("WA bo #2/섬의 개수.py")
    assert str(home.parent) not in Path("all.html").read_text()


@pytest.mark.strength
def test_a_solutions_page_is_all_that_its_author_needs(phone, study, home, monkeypatch):
    assert run_cli("check", study, *QUICKLY, "--html", "out/pages/").returncode == 1
    pages = {str(path): path.read_text() for path in Path("out").rglob("*.html")}
    assert len(pages) == 4
    assert not any(str(home.parent) in text or "our study" in text for text in pages.values())
    assert "ann/" not in pages["out/pages/bo #2/섬의 개수.py.html"]

    phone.get(Path("out/pages/index.html").absolute().as_uri())
    phone.find_element("link text", "섬의 개수.py").click()
    assert phone.title == "bo #2/섬의 개수.py: WA"
    assert fits(phone)
    downloads = {"behavior": "allow", "downloadPath": str(study)}
    phone.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    phone.find_element("partial link text", "Save the input").click()
    replay = shlex.split(phone.find_element("xpath", "//dt[.='Replay']/following::dd").text)
    eventually((study / replay[-1]).exists)
    monkeypatch.chdir(study)
    assert run_cli(*replay[1:]).stdout.startswith("WA bo #2/섬의 개수.py")


@pytest.mark.parametrize("mine", ["pages/index.html", "pages/cy/4963.py.html", "pages/cy", "pages"])
def test_no_page_overwrites_anything_but_a_page(study, write, mine):
    write(mine, "<!doctype html>\nmy own")
    result = run_cli("check", study, "--html", "pages/")
    assert (result.returncode, result.stdout, mine in result.stderr) == (2, "", True)
    assert Path(mine).read_text() == "<!doctype html>\nmy own"


def test_pages_overwrite_earlier_pages_in_any_language(write, monkeypatch):
    write("4963.py", "((")
    Path("pages").mkdir()
    for language in ("ko", "en"):
        monkeypatch.setenv("LANGUAGE", language)
        assert run_cli("check", "4963.py", "--html", "pages").returncode == 1
    assert "does not compile" in Path("pages/4963.py.html").read_text()


def test_a_page_that_only_looks_like_ours_is_kept(write):
    mine = '<!doctype html>\n<html lang="en">\n<link rel="icon" href="data:,">\n<title>mine'
    page = write("page.html", mine)
    assert run_cli("check", write("4963.py", "(("), "--html", page).returncode == 2
    assert page.read_text() == mine


def test_a_members_folder_may_be_named_like_the_summary(write):
    write("all/index.html/4963.py", "((")
    write("all/bo/4963.py", "((")
    assert run_cli("check", "all", "--html", "pages/").returncode == 1
    assert 'href="index.html_/4963.py.html"' in Path("pages/index.html").read_text()
    assert "does not compile" in Path("pages/index.html_/4963.py.html").read_text()


def test_every_page_has_a_place_of_its_own_inside_the_folder():
    names = ["index", "a.py", "A.py", "../../sh /x", "가" * 99, "index.html/b", "a.py.HTML/c"]
    places = files.page_paths(dict(zip(names, names, strict=True))).values()
    expected = ["index-2", "a.py", "A.py-2", "sh /x", "가" * 60, "index.html_/b", "a.py.HTML_/c"]
    assert list(map(str, places)) == [f"{stem}.html" for stem in expected]


def test_only_folders_of_this_machine_are_cut(study):
    kept = "1 / 2, a/b, /dev/stdin, /absent/x, https://boj.kr/1"
    text = f"File \"{study}/ann/4963.py\", -p '../{study.parent.name}/p.py', {kept}"
    assert without_folders(text) == f"File \"4963.py\", -p 'p.py', {kept}"


@pytest.mark.parametrize(
    ("changes", "passes", "pages"),
    [
        ({"-bo/섬의 개수.py": islands(), "notes.md": ""}, True, 2),
        ({"bo/4963.py": WRONG, "cy/9876.py": ""}, False, 3),
        ({"bo/9876.py": ""}, True, 2),
        ({"bo/9876.py": "", "bo/mystery.py": ""}, False, 3),
        ({"notes.md": ""}, True, 0),
    ],
    ids=["right", "wrong", "unknown problem", "not judged", "no solution"],
)
@pytest.mark.strength
def test_the_documented_job_checks_what_changed(write, home, changes, passes, pages):
    job = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/mentors.md").read_text(), re.DOTALL)[1]
    (step,) = (step for step in yaml.safe_load(job)["jobs"]["check"]["steps"] if "shell" in step)

    def git(*words):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run([needs_tool("git"), *settings, *words], check=True, capture_output=True)

    def commit(texts):
        for name, text in texts.items():
            write(name, text)
        git("add", ".")
        git("commit", "-m", "solve")

    git("init", "--initial-branch", "main")
    commit({"ann/4963.py": WRONG, "ann/2573.py": "removed"})
    git("switch", "--create", "pull-request")
    git("rm", "ann/2573.py")
    commit(changes)
    # Someone else's wrong solution reaches main, and then GitHub checks out a merge commit.
    git("switch", "main")
    commit({"di/4963.py": WRONG + "# by someone else"})
    git("merge", "--no-edit", "pull-request")
    command = f'oracle() {{ {shlex.join(ORACLE)} "$1" --cases 0 "${{@:2}}"; }}\n{step["run"]}'
    environment = os.environ | {"RUNNER_TEMP": str(home)}
    status = subprocess.run(["bash", "-eo", "pipefail", "-c", command], env=environment).returncode
    assert (status == 0, len(list(home.glob("pages/**/*.html")))) == (passes, pages)
