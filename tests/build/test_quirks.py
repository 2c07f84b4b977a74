"""Quirks of contestants' files. Each program echoes the first word of its input."""

from pathlib import Path

import pytest
from support import ids, needs, program

from oracle.build.judges import BOJ
from oracle.build.languages import language_named, language_of
from oracle.build.quirks import make_source, read_source
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits

MAIN = (
    "public static void main(String[] a) throws Exception {"
    " %s System.out.println(new java.util.Scanner(System.in).next()); }"
)
SET_IN = 'System.setIn(new java.io.FileInputStream("res/in.txt"));'
ECHO = MAIN % ""
C = '#include <stdio.h>\nint main() { int n;\n%s\nscanf("%%d", &n); printf("%%d", n); }'
JS = "console.log(require('fs').readFileSync(%s, 'utf8').split(' ')[0])"
PY = "import os, sys\n%s\nprint(input().split()[0])"

QUIRKS = {
    "섬의\u2005개수.java": (f"// 섬\npublic class Main {{ {ECHO} }}", {}),
    "bom.java": (f"// 섬\r\nclass Main {{ {ECHO} }}".encode("utf-8-sig"), {}),
    "cp949.java": (f"package 백준.골드;\npublic class 빙산 {{ {ECHO} }}".encode("cp949"),
                   {"java-package": 1, "java-class-name": 2}),
    "second.java": (f'class P {{ Object s = "class X {{";}}\n/* void main( */class Q {{ {ECHO} }}',
                    {"java-class-name": 2}),
    "nested.java": (f"public class Main {{\nstatic class In {{ {ECHO} }} }}",
                    {"java-class-name": 2}),
    "file.java": ("class Main {\n" + MAIN % SET_IN + "}",
                  {"file-input": 2}),
    "freopen.c": (C % 'freopen("../input.txt", "r", stdin);', {"file-input": 3}),
    "both.c": (C % 'freopen("a.in", "r", stdin);\nfreopen("a.out", "w", stdout);',
               {"file-input": 3, "file-output": 4}),
    "guarded.c": (C % '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif', {}),
    "really.c": ("#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n; }",
                 {"really-cpp": 1}),
    "suffix.cc": (C % "", {}),
    "open.py": (PY % "sys.stdin = open('input')", {"file-input": 2}),
    "beside.py": (PY % "sys.stdin = open(os.path.join(os.path.dirname(__file__), 'in.txt'))",
                  {"file-input": 2}),
    "absolute.py": (PY % "sys.stdin = open('/Users/me/boj/input.txt')", {"file-input": 2}),
    "windows.py": (PY % r"sys.stdin = open('C:\\boj\\input.txt')", {"file-input": 2}),
    "commented.py": (PY % "# sys.stdin = open('input.txt')", {}),
    "optional.py": (PY % "if os.path.exists('in.txt'): sys.stdin = open('in.txt')", {}),
    "cookie.py": (("# coding: cp949\n" + PY % "assert len('치즈') == 2").encode("cp949"), {}),
    "library.py": (PY % "import rich", {"python-import": 2}),
    "marker.py": (PY % "assert not os.path.exists('lock.txt')", {}),
    "stdin.js": (JS % "'/dev/stdin'", {}),
    "relative.js": (JS % "'./dev/stdin'", {}),
    "platform.js": (JS % "process.platform === 'linux' ? './dev/stdin' : 'input.txt'", {}),
    "spliced.js": ("console.log(`${require('fs').readFileSync('./dev/stdin')}`.split` `[0])", {}),
    "package.go": ('package p2573\nimport "fmt"\nfunc main() {n := 0; fmt.Scan(&n); fmt.Print(n)}',
                   {"go-package": 1}),
    "dirname.js": (JS % "__dirname + '/input.txt'", {"file-input": 1}),
    "macro.c": ('#define IN freopen("in", "r", stdin)\n' + C % "IN;", {"file-input": 1}),
    "streams.cpp": ('#include <fstream>\nstd::ofstream note("log.txt");\n'
                    'int main() { std::ifstream in("a.txt");\nstd::ofstream out("b.txt");'
                    " int n; note << 9 << std::endl; in >> n; out << n; }",
                    {"file-input": 3, "file-output": 4}),
    "named.py": (PY % "A, B = 'a.txt', 'b.txt'\nopen(A, 'w').close(); sys.stdin = open(B)",
                 {"file-input": 2}),
    "written.py": (PY % "sys.stdout = open('/Users/me/result', 'w')", {"file-output": 2}),
    "writer.java": ("import java.io.*;\nclass Main { public static void main(String[] a)"
                    ' throws Exception { try (Writer w = new FileWriter(new File("r.txt"))) {'
                    " w.write(new java.util.Scanner(System.in).next()); } } }",
                    {"file-output": 2}),
    "nested.js": ("const fs = require('fs');\nfs.writeFileSync('b',\n"
                  "fs.readFileSync('a', 'utf8').split(' ')[0])",
                  {"file-input": 3, "file-output": 2}),
    "open.go": ('package main\nimport ("fmt"; "os")\nfunc main() { f, _ := os.Open("in");'
                " n := 0; fmt.Fscan(f, &n); fmt.Print(n) }", {"file-input": 3}),
    "read.rs": ('fn main() { let s = std::fs::read_to_string("data").unwrap();'
                ' print!("{}", s.split(" ").next().unwrap()); }', {"file-input": 1}),
    "bool.c": (C % "bool seen = true;", {"really-cpp": 3}),
    "stdbool.c": ("#include <stdbool.h>\n" + C % "bool seen = true;", {}),
    "space.py": (PY % "if\u00a0'\u00a0' != chr(160):\n\u00a0\u00a0exit()", {"odd-space": 2}),
    "space.c": (C % "\u00a0 n =\u200b 0;", {"odd-space": 3}),
    "space.java": (f"public\u00a0class\u00a0A {{ {ECHO} }}",
                   {"odd-space": 1, "java-class-name": 1}),
    "space.js": ("\u00a0" + JS % 0, {}),
    "template.js": (JS % "`${__dirname}/input.txt`", {"file-input": 1}),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", QUIRKS)
def test_it_runs_as_it_is_and_warns_with_the_line(name, write):
    content, warnings = QUIRKS[name]
    path = write(name, content)
    needs("cpp" if name == "really.c" else language_of(path).name)
    with Program(read_source(path, language_of(path, BOJ)), Limits(5, 256)) as built:
        built.detect_redirection([("42 7\n", lambda output: output.strip() == "42")], 5)
        for fresh in (True, False):
            outcomes = built.run_all([Job("1 2\n"), Job("34 5\n")], 5, fresh=fresh)
            assert [ran.stdout.strip() for ran in outcomes] == ["1", "34"]
    assert ids(built.notes) == list(warnings)
    assert [note.message.partition(":")[0] for note in built.notes] == [
        f"line {line}" for line in warnings.values()
    ]


AT_HOME = {
    "a.py": "import os, sys\nif os.path.exists('input.txt'):\n"
    "    sys.stdin = open('input.txt'); print('home')\nprint(input())",
    "a.js": "const fs = require('fs'), home = fs.existsSync('input.txt');\n"
    "console.log(home ? 'home' : fs.readFileSync('/dev/stdin', 'utf8').trim())",
    "a.c": C % 'if (fopen("input.txt", "r")) puts("home");',
    "a.cpp": '#include <fstream>\nstd::ofstream notes("notes.txt");\n' + C % "notes << 7;",
}


@pytest.mark.parametrize("role", ["right", "wrong", "helper"])
@pytest.mark.parametrize("name", AT_HOME)
def test_a_program_that_runs_without_a_file_is_given_none(name, role, write):
    needs(language_of(Path(name)).name)
    write("input.txt", "9")
    with Program(read_source(write(name, AT_HOME[name])), Limits(5, 256)) as built:
        if role == "helper":
            built.redirect_as_needed()
        else:
            built.detect_redirection([("42\n", lambda _: role == "right")], 5)
        assert built.run(Job("1\n"), 5).stdout.strip() == "1"
    assert built.notes == ()


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import sys; sys.stdin = open('input.txt'); int(input()) // 0"),
        ("c", C % 'fscanf(fopen("input.txt", "r"), "%d", &n); *(volatile int *)0 = n;'),
    ],
    ids=["python", "c"],
)
def test_a_file_is_warned_of_though_the_program_crashes_either_way(language, source):
    with program(source, language) as built:
        built.detect_redirection([("42\n", lambda _: False)], 5)
    assert ids(built.notes) == ["file-input"]


def test_a_helper_gets_its_input_and_its_data(write):
    write("input.txt", "stale")
    write("words.txt", "beside")
    path = write("a.py", "print(open('words.txt').read(), open('input.txt').read())")
    with Program(read_source(path), Limits(5, 256)) as built:
        built.redirect_as_needed()
        assert built.run(Job("given"), 5, fresh=False).stdout == "beside given\n"


def test_pypy_has_modules_of_its_own():
    def warnings(language):
        return ids(make_source("a.py", "import pypyjit", language_named(language, BOJ)).notes)

    assert (warnings("pypy"), warnings("python")) == ([], ["python-import"])


@pytest.mark.parametrize(
    ("text", "main"),
    [
        ('class P(val x: Int) { }\nfun main() { println("${1}") }', "MainKt"),
        ('@file:JvmName("Run")\npackage a.b\nfun main() {}', "a.b.Run"),
        ("class P {\n}\nobject Q {\n  @JvmStatic\n  fun main(a: Array<String>) {}\n}\n", "Q"),
        ("class R { companion object { @JvmStatic fun main(a: Array<String>) {} } }", "R"),
    ],
)
def test_kotlins_main_class(text, main):
    assert make_source("a.kt", text).main == main


def test_comments_are_not_looked_for_in_strings():
    source = make_source("a.py", '"""one"""\nx = "# no"  # two')
    assert source.comments() == ['"""one"""', "# two"]
