from pathlib import Path

import pytest
from functions import TOTAL
from support import check, needs

from oracle.build.languages import language_of


@pytest.fixture
def judge(write):
    """Check a solution that is a function."""

    def judge(name, source, answer="sum(a) * k", most=9, more="", **options):
        needs(language_of(Path(name)).name)
        problem = write("p.py", TOTAL.format(answer=answer, most=most) + more)
        return check(write(name, source), problem=str(problem), **{"cases": 20, **options})

    return judge
