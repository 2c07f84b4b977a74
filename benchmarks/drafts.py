"""Draft every open statement, and show what a change to the reader has changed.

    drafts.py atcoder=FOLDER codeforces=FOLDER ... [--update]

`corpora.py` names the folders. `drafts/SITE.tsv` holds the outcome and a digest of each task's
draft. This lists the tasks that differ from it, and exits with 1 if there are any. Read their
drafts, and then record them with `--update`.
"""

import sys
import zlib
from argparse import ArgumentParser
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from corpora import SITES, is_held_out

from oracle.errors import OracleError
from oracle.statements.drafting import write_draft
from oracle.statements.sites import describe

_DIGESTS = Path(__file__).with_name("drafts")


def outcome_of(statement: str) -> tuple[str, str]:
    """Return how far the statement was read, and a digest of its draft or of the refusal."""
    try:
        draft = write_draft(describe(statement))
        outcome, text = "part" if draft.unread else "full", draft.text
    except OracleError as error:
        outcome, text = "none", str(error)
    return outcome, f"{zlib.crc32(text.encode()):08x}"


def measure(site: str, folder: Path, update: bool) -> bool:
    """Print the shares of one site, and return whether its drafts are those on record."""
    statements = dict(sorted(SITES[site](folder)))
    with Pool() as pool:
        results = dict(zip(statements, pool.map(outcome_of, statements.values(), 20), strict=True))
    for part, held_out in ("tuned on", False), ("held out", True):
        counts = Counter(results[task][0] for task in results if is_held_out(task) == held_out)
        share = counts["full"] / counts.total()
        print(f"{site}, {part}: {share:.1%} of {counts.total()} read in full; {dict(counts)}")
    lines = ["\t".join([task, *result]) for task, result in results.items()]
    record = _DIGESTS / f"{site}.tsv"
    if update:
        record.write_text("\n".join(lines) + "\n")
    changed = sorted(set(lines) - set(record.read_text().splitlines()))
    for line in changed:
        print(f"changed\t{line}")
    return not changed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="SITE=FOLDER")
    parser.add_argument("--update", action="store_true", help="record today's drafts")
    options = parser.parse_args()
    pairs = (corpus.split("=", 1) for corpus in options.corpora)
    unchanged = [measure(site, Path(folder), options.update) for site, folder in pairs]
    sys.exit(not all(unchanged))


if __name__ == "__main__":
    main()
