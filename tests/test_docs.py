"""The manual's links lead somewhere, and its list of JSON keys is the real one."""

import re
from dataclasses import fields

import pytest
from support import ROOT

from oracle.report.result import Counterexample, Report

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_manual_works(page):
    broken = []
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", without_code):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("heading", "keys"),
    [
        ("Key", list(Report("a.py").as_json())),
        ("Key of `counterexample`", [field.name for field in fields(Counterexample)]),
    ],
)
def test_each_json_key_is_documented_once(heading, keys):
    page = (ROOT / "docs/reports.md").read_text()
    table = page.partition(f"| {heading} | Value |\n")[2].partition("\n\n")[0]
    first_column = " ".join(row.split("|")[1] for row in table.splitlines())
    assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(keys)
