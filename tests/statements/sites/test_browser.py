"""A page gives the same draft in every form in which a real Chromium saves it."""

import pytest
from browsing import LIBRARIES, TYPESETTERS, saved_forms
from statements.sites import pages
from statements.tasks import names_of
from support import lacking

from oracle.statements.loading import draft_from

READ = "def read(r):\n    N = r.int(2, 5)\n    A = r.ints(N, 0, 2 * 10**9)\n    return N, A\n"
SITES = {
    "atcoder": (pages.ATCODER, "KaTeX"),
    "codeforces": (pages.CODEFORCES, "MathJax 2, HTML-CSS"),
    "cses": (pages.CSES, "KaTeX"),
    "kattis": (pages.KATTIS, "MathJax 2, CommonHTML"),
    "usaco": (pages.USACO, "MathJax 2, HTML-CSS"),
}


def drafts(browser, page, typesetter, folder):
    library, _ = TYPESETTERS[typesetter]
    if library and not LIBRARIES[library].is_dir():
        lacking(f"{library} is not installed")
    found = {}
    for form, data in saved_forms(browser, page, typesetter).items():
        (folder / form).write_bytes(data)  # A browser may give the file no extension.
        found[form] = draft_from(str(folder / form))
    return found


def essence(draft):
    names = names_of(draft)
    samples = [sample[:2] for sample in names["SAMPLES"]]
    settings = {name: names.get(name) for name in ("JUDGE", "TIME_LIMIT", "INPUT_FILE")}
    return READ in draft.text, draft.unread, samples, settings


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_each_form_of_a_sites_page_gives_the_same_draft(browser, tmp_path, site):
    settings = {
        "JUDGE": site if site in ("atcoder", "codeforces") else None,
        "TIME_LIMIT": None if site == "usaco" else 3,
        "INPUT_FILE": "gap.in" if site == "usaco" else None,
    }
    found = {
        form: essence(draft) for form, draft in drafts(browser, *SITES[site], tmp_path).items()
    }
    expected = True, [], [("3\n1 4 9\n", "8\n")], settings
    assert found == dict.fromkeys(["served", "rendered", "mhtml", "pasted"], expected)


@pytest.mark.slow
@pytest.mark.parametrize("typesetter", TYPESETTERS)
def test_a_saved_page_is_read_whatever_typeset_it(browser, tmp_path, typesetter):
    found = drafts(browser, pages.CODEFORCES, typesetter, tmp_path)
    assert READ in found["served"].text
    assert found["rendered"].text == found["mhtml"].text == found["served"].text
    # Some typesetters copy no formula at all. The samples are still kept, and the rest is in doubt.
    assert names_of(found["pasted"])["SAMPLES"] == [("3\n1 4 9\n", "8\n")]
    assert READ in found["pasted"].text or found["pasted"].unread
