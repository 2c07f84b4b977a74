"""A copy with probes prints what the program prints, and reports its blocks and comparisons."""

import os
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from support import program

from oracle.repair.code import Code
from oracle.repair.mutants.runner import MutantRunner, Test
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.syntax.probe_code import MARKS_FD
from oracle.syntax.probes import blocks_run, instrument, operands_met

#: Each runs the block on line 3 five times, and the one on line 4 never.
LOOPS = {
    "python": """n = 5
for i in range(n):
    if i > 70:
        n = 0
print(n)""",
    "c": """int printf(const char *, ...);
int main() { int n = 5; for (int i = 0; i < n; i++)
    if (i > 70)
        n = 0;
    printf("%d\\n", n); }""",
    "cpp": """#include <cstdio>
constexpr int same(int x) { if (x > 0) return x; return 0; } int main() { int n = same(5); for (int i = 0; i < n; i++)
    if (i > 70)
        n = 0;
    printf("%d\\n", n); }""",  # noqa: E501
    "java": """public class Main { public static void main(String[] words) { int n = 5;
    for (int i = 0; i < n; i++)
        if (i > 70)
            n = 0;
    System.out.println(n); } }""",
    "javascript": """let n = 5;
for (let i = 0; i < n; i++)
    if (i > 70)
        n = 0
console.log(n)""",
    "go": """package main; import "fmt"
func main() { n := 5; for i := 0; i < n; i++ {
    if i > 70 {
        n = 0 } }
    fmt.Println(n) }""",
    "rust": """fn main() { let mut n = 5;
    for i in 0..5 {
        if i > 70 {
            n = 0 } }
    println!("{}", n); }""",
}


#: The block on line 3 runs between the two places for `@`, and the one on line 4 never runs.
BETWEEN = {
    "python": """import sys; @
for i in range(5):
    if i > 70:
        print(i)
@""",
    "cpp": """#include <bits/stdc++.h>
int main() { @; for (int i = 0; i < 5; i++)
    if (i > 70)
        puts("");
    @; }""",
    "java": """public class Main { public static void main(String[] words) { @;
    for (int i = 0; i < 5; i++)
        if (i > 70)
            System.out.println(i);
    @; } }""",
    "javascript": """@;
for (let i = 0; i < 5; i++)
    if (i > 70)
        console.log(i);
@;""",
}
USES_OF_STDERR = {
    "python floods": 'print("x" * 99999, file=sys.stderr)',
    "python redirects": 'import os; os.dup2(os.open("log", os.O_WRONLY | os.O_CREAT), 2)',
    "cpp floods": "std::cerr << std::string(99999, 'x')",
    "cpp redirects": 'freopen("log", "w", stderr)',
    "java floods": 'System.err.println("x".repeat(99999))',
    "java redirects": "System.setErr(new java.io.PrintStream(new java.io.ByteArrayOutputStream()))",
    "javascript floods": 'console.error("x".repeat(99999))',
    "javascript redirects": "process.stderr.write = () => true",
}


def with_probes(plain):
    source = plain.source
    copy = instrument(source.syntax, source.language.grammar)
    probed = replace(source, text=copy.text, has_probes=True)
    return copy.blocks, Program(probed, plain.limits, optimised=False)


def traced(text, language, fresh=False):
    with program(text, language) as plain:
        blocks, built = with_probes(plain)
        with built:
            return blocks, built.run_all([Job(), Job()], 5, fresh=fresh)[-1]


def digits_by_line(blocks, ran):
    counts = blocks_run(ran.marks)
    return {block.line: counts[at] for at, block in enumerate(blocks) if not block.is_function}


@pytest.mark.parametrize("language", LOOPS)
def test_blocks_are_counted_afresh_in_each_run(language):
    blocks, ran = traced(LOOPS[language], language)
    assert (ran.stdout, ran.stderr, digits_by_line(blocks, ran)) == ("5\n", "", {3: 3, 4: 0})
    operands = [met[1:] for met in operands_met(ran.marks)]
    assert operands == ([] if language in ("go", "rust") else [(0, 70), (1, 70), (2, 70), (4, 70)])


def test_an_operand_with_an_effect_is_worked_out_once():
    _, ran = traced("a = [1, 2, 3]\nif a.pop() > 9:\n    pass\nprint(a)", "python")
    assert (ran.stdout, operands_met(ran.marks)) == ("[1, 2]\n", [])


def test_cpp_may_compare_anything():
    text = """#include <string>
#include <vector>
#include <cstdio>
template <class T> bool less(T a, T b) { return a < b; }
int main() { std::string s = "b"; std::vector<int> v(2 > 1); int *p = 0; static_assert(1 < 2, "");
    if (s > "a" && p == 0 && v.begin() != v.end() && less(0.5, 1.5) && v.size() == 1)
        puts("yes"); }"""
    _, ran = traced(text, "cpp")
    assert (ran.stdout, operands_met(ran.marks)[-1][1:]) == ("yes\n", (1, 1))


@pytest.mark.parametrize("use", USES_OF_STDERR)
def test_no_use_of_standard_error_loses_a_mark(use):
    language = use.split()[0]
    with program(BETWEEN[language].replace("@", USES_OF_STDERR[use]), language) as plain:
        blocks, built = with_probes(plain)
        with built:
            assert built.warm
            runs = [built.run(Job(), 5), *built.run_all([Job()] * 3, 5)]
        with closing(MutantRunner(plain)) as runner:
            runner.load(Code(plain.source))
            hits = runner.trace(None, Test("", bool), 1).hits
    for ran in runs:
        assert (ran.fault, digits_by_line(blocks, ran)) == (None, {3: 3, 4: 0})
    by_line = {statement.line: count for statement, count in hits.items()}
    assert (by_line[3], by_line.get(4)) == (2, None)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("go", LOOPS["go"].replace('"fmt"\n', '"fmt"; import "os"; var _ = os.Args\n')),
        ("go", LOOPS["go"].replace('; import "fmt"', "").replace("fmt.Println(n)", "")),
        ("rust", LOOPS["rust"]),
    ],
)
def test_a_language_without_a_warm_host_has_marks_in_a_fresh_run(language, text):
    assert digits_by_line(*traced(text, language, fresh=True)) == {3: 3, 4: 0}


#: Each writes its input as its marks. The real probes of C would get a fork for each run.
ECHOES = {
    "python": f"open({MARKS_FD}, 'wb', 0, closefd=False).write(input().encode())",
    "c": f"""#include <stdio.h>
int main() {{ int n; scanf("%d", &n); dprintf({MARKS_FD}, "%d", n); }}""",
}


@pytest.mark.parametrize("language", ECHOES)
def test_each_run_of_a_series_has_its_own_marks(language):
    inputs = [str(number) for number in range(300)]
    with program(ECHOES[language], language) as plain:
        source = replace(plain.source, has_probes=True)
        with Program(source, plain.limits) as built:
            runs = built.run_all(map(Job, inputs), 5)
    assert [ran.marks for ran in runs] == inputs


@pytest.mark.parametrize("fresh", [True, False])
def test_only_a_program_with_probes_has_their_descriptor(fresh):
    text = f"""#include <fcntl.h>
#include <stdio.h>
int main() {{ printf("%d %d", open("/dev/null", O_RDONLY), fcntl({MARKS_FD}, F_GETFD) >= 0); }}"""
    with program(text, "c") as plain:
        assert plain.run(Job(), 5, fresh=fresh).stdout == "3 0"
        with Program(replace(plain.source, has_probes=True), plain.limits) as built:
            assert built.run(Job(), 5, fresh=fresh).stdout == "3 1"


#: Each gets past its first line at once, and then runs line 3 for ever.
HANGS = {
    "python": "n = 0\nwhile n < 9:\n    n ^= 1",
    "cpp": "int main() { int n = 0;\nwhile (n < 9)\n    n ^= 1; }",
    "java": "class Main { public static void main(String[] a) { int n = 0;\n"
    "while (n < 9)\n    n ^= 1; } }",
    "javascript": "let n = 0;\nwhile (n < 9)\n    n ^= 1;",
}


@pytest.mark.parametrize("language", HANGS)
def test_a_trace_can_skip_the_start_of_a_run(language):
    with program(HANGS[language], language) as plain, closing(MutantRunner(plain)) as runner:
        runner.load(Code(plain.source))
        trace = runner.trace(None, Test("", bool), 0.06, skipped=0.024)
    assert (trace.timed_out, [statement.line for statement in trace.hits]) == (True, [3])


def test_an_es_module_has_marks():
    text = 'import fs from "fs"; ' + LOOPS["javascript"]
    with program(text, "javascript") as plain:
        if plain.run(Job(), 5).fault:
            pytest.skip("this Node does not detect ES modules")
    assert digits_by_line(*traced(text, "javascript")) == {3: 3, 4: 0}


def test_the_java_host_closes_the_marks_of_each_run():
    text = """public class Main { public static void main(String[] words) {
    System.out.println(new java.io.File("/dev/fd").list().length); } }"""
    with program(text, "java") as plain, with_probes(plain)[1] as built:
        runs = built.run_all([Job()] * 30, 5)
    counts = [int(ran.stdout) for ran in runs]
    assert max(counts) - min(counts) < 5  # The JVM itself opens a file now and then.


@pytest.mark.parametrize("free_below", range(4))
def test_the_marks_arrive_though_a_pipe_of_ours_has_their_descriptor(free_below):
    with program("for _ in range(3): print(1)", "python") as plain, ExitStack() as stack:
        copy = instrument(plain.source.syntax, "python")
        source = replace(plain.source, text=copy.text, has_probes=True)
        probed = stack.enter_context(Program(source, plain.limits))
        while stack.enter_context(open(os.devnull)).fileno() < MARKS_FD - free_below - 1:
            pass
        assert blocks_run(probed.run(Job(), 9).marks) == {0: 2}
