"""The share of statements that are read in full, in each form that a browser gives.

    pages.py STATEMENTS [PAGE...]

It puts open AtCoder tasks into a page like the site's, has Chromium typeset it with KaTeX, and
drafts the page as served, as rendered, as MHTML and as copied text. STATEMENTS is as in
`corpora.py`. Each PAGE is a real one, which is saved in the same ways.
It needs the browser and the typesetters that the tests need.
"""

import re
import shutil
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import atcoder_body, is_held_out, open_atcoder_tasks

from oracle.errors import OracleError
from oracle.statements.loading import draft_from

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from browsing import chromium, saved_forms

_PAGE = """<!DOCTYPE html><html><body><a href="https://codeforces.com/">Discuss</a>
<div><span class="h2">A - Task</span></div>{}<footer><div>Rule</div><div>Glossary</div></footer>
</body></html>"""


def read_of(data: bytes, scratch: Path) -> tuple[bool, list[object]]:
    """Return whether a statement is read in full, and the samples that its draft has."""
    (scratch / "task").write_bytes(data)
    try:
        draft = draft_from(str(scratch / "task"))
    except OracleError:
        return False, []
    names: dict[str, list[object]] = {}
    exec(draft.text, names)
    return not draft.unread, names["SAMPLES"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("statements", type=Path)
    parser.add_argument("pages", type=Path, nargs="*")
    parser.add_argument("--tasks", type=int, default=100)
    parser.add_argument("--held-out", action="store_true", help="take held-out tasks")
    options = parser.parse_args()
    tasks = [
        t for t in open_atcoder_tasks(options.statements) if is_held_out(t) == options.held_out
    ]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    browser = chromium(shutil.which("chromium"), shutil.which("chromedriver"))
    with browser, TemporaryDirectory() as scratch:
        for task in tasks[: options.tasks]:
            folder = options.statements / task
            forms = saved_forms(browser, _PAGE.format(atcoder_body(folder)), "KaTeX")
            forms["Markdown"] = (folder / "en.md").read_bytes()
            results = {form: read_of(data, Path(scratch)) for form, data in forms.items()}
            is_full_as_served, samples = results["served"]
            for form, (is_full, found) in results.items():
                counts[form]["read in full"] += is_full
                counts[form]["with the served page's samples"] += found == samples
                if (is_full, found) != (is_full_as_served, samples):
                    print(f"differs\t{task}\t{form}")
        for path in options.pages:
            page = re.sub(r"(?is)<script(?![^>]*json)\b.*?</script>", "", path.read_text())
            forms = saved_forms(
                browser, f"{page}</body>", "MathJax 2, HTML-CSS" if "$$$" in page else "KaTeX"
            )
            for form, data in (forms | {"served": path.read_bytes()}).items():
                is_full, samples = read_of(data, Path(scratch))
                counts[f"real pages, {form}"].update(
                    {"drafted": bool(samples), "read in full": is_full}
                )
    for form, count in counts.items():
        print(f"{form}: {dict(count)}")


if __name__ == "__main__":
    main()
