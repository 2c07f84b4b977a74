import io
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.console import Console
from selenium.webdriver.common.keys import Keys
from support import each_problem, example, problem_named, run_cli, sample

from oracle.report import picture, table, terminal
from oracle.report.html import page
from oracle.report.junit import junit
from oracle.report.result import Counterexample, Report
from oracle.verdicts import Note, Verdict

HOSTILE = "\x1b]0;x\x07\x1b[2J[bold]</script><img src=x onerror='document.title=1'>\x00\u202e\udcff"
SHOWN = r"\x1b]0;x\x07\x1b[2J[bold]</script><img src=x onerror='document.title=1'>\x00\u202e\udcff"
REPORT = Report(
    HOSTILE,
    verdict=Verdict.WA,
    message=f"{HOSTILE}\n{HOSTILE}",
    counterexample=Counterexample(HOSTILE, "", HOSTILE, HOSTILE, False, (2, 2), replay=HOSTILE),
    warnings=(Note("x", HOSTILE),),
)


@pytest.mark.parametrize("show", [terminal.print_report, lambda c, r: table.print_table(c, [r])])
def test_users_text_stays_text_in_a_terminal(show):
    console = Console(file=io.StringIO(), width=400)
    show(console, REPORT)
    assert SHOWN in console.file.getvalue()
    assert console.file.getvalue().replace("\n", "").isprintable()


def test_users_text_stays_text_in_xml():
    case = ElementTree.fromstring(junit([REPORT], strict=False).encode()).find("*/testcase")
    assert case.get("name") == case.find("failure").get("message") == SHOWN


def test_a_small_failure_fits_one_screen(monkeypatch):
    path = example("iceberg/wrong/melts-in-place.py")
    monkeypatch.chdir(path.parent)
    lines = run_cli("check", path.name, "-p", "iceberg").stdout.splitlines()
    assert sum(1 + len(line) // 80 for line in lines) <= 24
    assert ". 4 1 4 .   . 1 . 1 .   . A . B ." in lines


def test_show_reads_without_colour():
    text = "5 7\n0 0 0 0 0 0 0\n0 1 1 1 1 1 0\n0 1 1 0 1 1 0\n0 1 1 1 1 1 0\n0 0 0 0 0 0 0\n"
    assert run_cli("show", "치즈", stdin=text).stdout.splitlines() == [
        "hour 1: 14 cells   hour 2: 2 cells",
        ". . . . . . .      . . . . . . .",
        ". * * * * * .      . . . . . . .",
        ". * # o # * .      . . * . * . .",
        ". * * * * * .      . . . . . . .",
        ". . . . . . .      . . . . . . .",
        "(# cheese, * melts in this hour, o closed hole, . air)",
        "Answer: 2 2",
    ]


@pytest.mark.slow
@each_problem
def test_the_largest_pictures_fit_80_columns(entry):
    problem = problem_named(entry.name)
    for given in islice(problem.inputs.hardest(), 0, 12, 4):
        *lines, _ = picture.draw(problem.known_bugs.visualisations(given), 80, 14, strips=1)
        assert max(map(len, lines)) <= 80, given.name
        assert len(lines) <= 15, given.name


def test_the_slider_steps_through_a_300x300_iceberg(browser, write):
    cases = problem_named("iceberg").inputs.hardest()
    write("big.in", next(case for case in cases if case.name == "late-split-far-corner").text)
    assert run_cli("show", "iceberg", "big.in", "--html", "big.html").returncode == 0
    browser.get(Path("big.html").absolute().as_uri())

    def state():
        pen = "document.querySelector('canvas').getContext('2d')"
        pixel = f"return [...{pen}.getImageData(590, 590, 1, 1).data]"
        return browser.find_element("css selector", "output").text, browser.execute_script(pixel)

    slider = browser.find_element("css selector", "input")
    caption, ice = state()
    assert caption == "start"
    slider.send_keys(Keys.END)
    assert state() == ("2 pieces", [0xDC, 0xEB, 0xF7, 255])
    slider.send_keys(Keys.LEFT)
    assert state()[0] == "year 469"
    slider.send_keys(Keys.HOME)
    assert state()[1] == ice != [0xDC, 0xEB, 0xF7, 255]
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert [one for one in browser.get_log("browser") if one["level"] == "SEVERE"] == []


def test_users_text_stays_text_in_a_page(browser, write):
    browser.get(write("page.html", page([REPORT], {HOSTILE: HOSTILE})).absolute().as_uri())
    assert (browser.title, browser.find_elements("css selector", "img")) == (f"{SHOWN}: WA", [])
    assert {pre.text for pre in browser.find_elements("css selector", "pre")} == {SHOWN}


def test_a_checks_page_has_the_counterexample(browser, write):
    wrong = example("islands/wrong/no-diagonals.py")
    run_cli("check", wrong, "--input", sample("islands"), "--html", "page.html")
    browser.get(Path("page.html").absolute().as_uri())
    captions = [one.text for one in browser.find_elements("css selector", "output")]
    assert captions == ["0 islands", "1 island", "1 island", "3 islands", "1 island", "9 islands"]
