"""Draft every open statement, and show what a change to the reader has changed.

    drafts.py atcoder=FOLDER codeforces=FOLDER ... [--update]

`corpora.py` names the folders. `drafts/SITE.tsv` holds the outcome and a digest of each task's
draft. This lists the tasks that differ from it, and exits with 1 if there are any. Read their
drafts, and then record them with `--update`.

Last it lists the reader's rules with the number of tasks for which each fired, the rarest first. A
rule that serves fewer than three tasks of all the corpora should be deleted.
"""

import sys
import zlib
from argparse import ArgumentParser
from collections import Counter
from multiprocessing import get_context
from pathlib import Path

from corpora import SITES, is_held_out

from oracle.errors import OracleError
from oracle.statements.drafting import write_draft
from oracle.statements.reading.patterns import Rule, Table
from oracle.statements.sites import describe

_DIGESTS = Path(__file__).with_name("drafts")

#: The patterns of the rules that have fired for the present task.
_fired: set[str] = set()


def _counted(rule: Rule) -> Rule:
    def action(*groups):
        result = rule.action(*groups)  # A rule that gives way to the next one raises.
        _fired.add(rule.pattern)
        return result

    return Rule(rule.pattern, action)


def count_rules() -> list[str]:
    """Make every rule record that it has fired, and return their patterns."""
    modules = [
        module for name, module in sys.modules.items() if name.startswith("oracle.statements")
    ]
    tables = {
        value for module in modules for value in vars(module).values() if type(value) is Table
    }
    for table in tables:
        table.rules[:] = map(_counted, table.rules)
    return [rule.pattern for table in tables for rule in table.rules]


def outcome_of(statement: str) -> tuple[str, str, set[str]]:
    """Return how far the statement was read, a digest of the result, and the rules used."""
    _fired.clear()
    try:
        draft = write_draft(describe(statement))
        outcome, text = "part" if draft.unread else "full", draft.text
    except OracleError as error:
        outcome, text = "none", str(error)
    return outcome, f"{zlib.crc32(text.encode()):08x}", set(_fired)


def measure(site: str, folder: Path, update: bool, fired: Counter) -> bool:
    """Print the shares of one site, and return whether its drafts are those on record."""
    statements = dict(sorted(SITES[site](folder)))
    with get_context("fork").Pool() as pool:  # The workers must inherit the counting rules.
        results = dict(zip(statements, pool.map(outcome_of, statements.values(), 20), strict=True))
    for part, held_out in ("tuned on", False), ("held out", True):
        counts = Counter(results[task][0] for task in results if is_held_out(task) == held_out)
        share = counts["full"] / counts.total()
        print(f"{site}, {part}: {share:.1%} of {counts.total()} read in full; {dict(counts)}")
    lines = ["\t".join([task, *result[:2]]) for task, result in results.items()]
    fired.update(pattern for _, _, patterns in results.values() for pattern in patterns)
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
    fired = Counter(dict.fromkeys(count_rules(), 0))
    unchanged = [measure(site, Path(folder), options.update, fired) for site, folder in pairs]
    for pattern, tasks in reversed(fired.most_common()):
        print(f"rule\t{tasks}\t{pattern}")
    sys.exit(not all(unchanged))


if __name__ == "__main__":
    main()
