"""Programs in several files. The first is checked, and prints 7."""

import pytest
from support import ids, needs, program

from oracle.build.builder import CompileError
from oracle.build.languages import language_of
from oracle.build.quirks import read_source
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits

PRINT = "public static void main(String[] a) { System.out.println(%s); }"

SPREAD = {
    "header": {
        "x/a.c": '#include <stdio.h>\n#include "../lib/n.h"\nint main() { printf("%d", N); }',
        "lib/n.h": '#include "m.h"\n#define N M',
        "lib/m.h": "#define M 7",
    },
    "module": {
        "a.py": "import sys\nfrom lib.grid import n\nprint(n)",
        "lib/__init__.py": "",
        "lib/grid.py": "from . import more\nn = more.n",
        "lib/more.py": "from main import n",
        "main.py": "n = 7",
    },
    "module above": {
        "x/a.py": "import sys; sys.path.append('..')\nimport lib\nprint(lib.n)",
        "lib.py": "n = 7",
    },
    "java": {
        "Main.java": "import java.util.*;\nclass Main { %s Queue<Long> q; }" % (PRINT % "Lib.n"),
        "Lib.java": "class Lib { static int n = More.n; }",
        "Others.java": "class More { static int n = 7; }",
        "Queue.java": "class Queue {}",
    },
    "javascript": {
        "x/a.js": "\nconsole.log(require('../lib').n)",
        "lib/index.js": "module.exports = require('./n.json')",
        "lib/n.json": '{"n": 7}',
    },
    "rust": {
        "a.rs": '\nmod lib;\nfn main() { print!("{}", lib::N) }',
        "lib.rs": "mod n; pub use n::N;",
        "lib/n.rs": "pub const N: u8 = 7;",
    },
    "go": {
        "a.go": 'package main\nimport "fmt"; func main() { fmt.Print(n) }',
        "lib.go": "package main\nconst n = 7",
        "other.go": "package main\nfunc main() {}",
    },
}  # fmt: skip
ALONE = {
    "local header": {
        "a.c": '#include <stdio.h>\n#if LOCAL\n#include "n.h"\n#endif\nint main() { puts("7"); }',
        "n.h": "",
    },
    "tried import": {
        "a.py": "try:\n    from lib import n\nexcept ImportError:\n    n = 7\nprint(n)",
        "lib.py": "n = 0",
    },
    "local import": {"a.py": "if 0:\n    import lib\nprint(7)", "lib.py": ""},
    "shadow": {"a.py": "import math\nprint(math.isqrt(49))", "math.py": ""},
}  # fmt: skip


def built_from(files, write):
    first, *_ = (write(name, text) for name, text in files.items())
    needs(language_of(first).name)
    return Program(read_source(first), Limits(5, 256))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SPREAD, *ALONE])
def test_the_logic_is_checked_and_only_a_real_need_warned_of(name, write):
    with built_from((SPREAD | ALONE)[name], write) as built:
        for fresh in (True, False):
            assert built.run(Job(), 5, fresh=fresh).stdout.strip() == "7"
    assert ids(built.notes) == ["second-file"] * (name in SPREAD)
    assert all(note.message.startswith("line 2:") for note in built.notes)


def test_a_java_class_is_found_in_the_package_that_is_imported(write):
    files = {
        "src/boj/Main.java": "package boj; import util.*; class Main { %s }" % (PRINT % "Lib.n"),
        "src/util/Lib.java": "package util; public class Lib { public static int n = 7; }",
    }
    with built_from(files, write) as built:
        assert built.run(Job(), 5).stdout == "7\n"


def test_a_neighbour_that_does_not_help_leaves_the_error_as_it_was(write):
    files = {"a.go": "package main\nfunc main() { f() }", "b.go": "package main\nfunc f() { g() }"}
    with pytest.raises(CompileError, match="undefined: f"):
        built_from(files, write)


def test_a_helpers_missing_module_names_the_interpreter_and_the_setting():
    with program("import no_such_module", "python") as built:
        built.redirect_as_needed()
        advice = built.missing_module(built.run(Job(), 5))
    assert "has no module no_such_module" in advice
    assert "tool under [languages.python]" in advice
