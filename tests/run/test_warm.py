"""Warm runs against fresh ones, on programs that do their best to tell them apart."""

import sys
from dataclasses import replace

import pytest
from support import program

from oracle.build.quirks import make_source
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits, Verdict

PYTHON = {
    "globals": "import builtins; builtins.n = getattr(builtins, 'n', 0) + 1; print(n, input())",
    "a preloaded module": "import heapq; print(hasattr(heapq, 'x')); heapq.x = 1",
    "a module's class": "from collections import Counter\n"
    "print(hasattr(Counter, 'x')); Counter.x = 1",
    "a module by another name": "import math as m\nprint(m.pi); setattr(m, 'pi', 3)",
    "a name that may be unset": "if input() == 'a': x = 1\nprint(x)",
    "a module's setting": "import decimal; c = decimal.getcontext(); print(c.prec); c.prec = 5",
    "a seed": "import random; print(random.random() == random.Random(1).random()); random.seed(1)",
    "arguments": "import sys; print(len(sys.argv)); sys.argv.append(1)",
    "a generator left open": "def g():\n    try: yield\n    finally: import sys\n"
    "a = [g()]; next(a[0]); a.append(a); print(input())",
    "a stdout of its own": "import os, sys\nclass Out:\n    text = ''\n"
    "    def write(self, more): self.text += more\n"
    "    def flush(self): os.write(1, self.text.encode()); self.text = ''\n"
    "sys.stdout = Out(); print(input())",
    "unread input": "print(input())",
    "open(0)": "print(open(0).read())",
    "a crash now and then": "print({'a': 1, 'c': 2}[input()])",
    "/dev/stdin": "print(open('/dev/stdin').read())",
    "the size of stdin": "import os; print(os.read(0, os.fstat(0).st_size))",
    "buffers": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "a replaced stdout": "import io, sys\n"
    "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(1)",
    "closed streams": "import sys; print(input()); sys.stdin.close(); sys.stdout.close()",
    "exit()": "print(input()); exit()",
    "quit(3)": "print(input()); quit(3)",
    "exit with words": "import sys; sys.exit('no')",
    "os._exit": "import os; print(1); os._exit(0)",
    "atexit": "import atexit; atexit.register(print, input())",
    "a crash": "print(1); [][0]",
    "a signal": "import os; os.abort()",
    "a hang": "while input() != 'b': pass\nwhile True: pass",
    "a thread": "import threading, time\n"
    "threading.Thread(target=lambda: (time.sleep(0.02), print(input()))).start()",
    "a daemon": "import threading, time\n"
    "threading.Thread(target=time.sleep, args=[99], daemon=True).start()",
    "files": "import os; print(os.listdir()); os.mkdir('d'); open('d/f', 'w'); os.chmod('d', 0)",
    "the recursion limit": "import sys\n"
    "print(sys.getrecursionlimit()); sys.setrecursionlimit(9**5)",
    "__main__": "import sys, __main__; x = 1; print(__name__, __main__.x, len(sys.argv))",
}
UNFLUSHED = "out = open(1, 'w'); out.write(input())"
DEPTH = """
def dive(n):
    try:
        return dive(n + 1)
    except RecursionError:
        return n
print(dive(0))
"""
JAVA = {
    "statics": "System.out.println(++runs + new Scanner(System.in).next());",
    "final statics": 'seen.add(CONSTANT); System.out.println(seen + " " + kept); kept = seen;',
    "another class's statics": "System.out.println(++Other.runs);",
    "an enum's fields": "System.out.println(++Kind.ONE.runs);",
    "a static reader": "System.out.println(shared.readLine());",
    "System.exit": "System.out.println(1); System.exit(0);",
    "a status": "System.exit(7);",
    "finally after exit": "try { System.exit(0); } finally { System.out.println(1); }",
    "exit caught": "while (true) try { System.exit(0); } catch (Throwable t) { runs++; }",
    "exit by reference": "java.util.function.IntConsumer stop = System::exit; stop.accept(4);",
    "closed streams": "System.out.print(System.in.read()); System.in.close(); System.out.close();",
    "descriptors": "try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {"
    " out.write(new FileInputStream(FileDescriptor.in).read()); }",
    "/dev/stdin": 'System.out.println(new Scanner(new File("/dev/stdin")).next());',
    "an unflushed writer": "new PrintWriter(System.out).print(1); System.out.write(50);",
    "a replaced stdout": "System.out.print(1); System.setOut(System.err); System.out.print(2);",
    "a thread": "new Thread(null, () -> System.out.println(new Scanner(System.in).next()),"
    ' "solver", 1 << 26).start();',
    "exit in a thread": "new Thread(() -> System.exit(5)).start(); Thread.sleep(99999);",
    "a crash in a thread": "new Thread(() -> { throw new Error(); }).start();",
    "a daemon": "Thread t = new Thread(() -> { for (;;) runs++; }); t.setDaemon(true); t.start();",
    "an array by reflection": "System.out.println(java.lang.reflect.Array.getLength(args));",
    "the thread's name": "Thread t = Thread.currentThread(); System.out.println(t.getName());"
    ' t.setName("x");',
    "a crash": "System.out.println(1); System.out.println((new int[0])[0]);",
    "a hang": "if (System.in.read() == 97) for (;;) runs++;",
    "out of memory": "System.out.println(new long[1 << 28].length);",
    "files": 'System.out.println(new File("mark").createNewFile());',
}
READ = "const input = require('fs').readFileSync(0, 'utf8');"
LINES = "const rl = require('readline').createInterface({input: process.stdin});"
JAVASCRIPT = {
    "globals": "n = (global.n ?? 0) + 1; console.log(n, this === module.exports)",
    "prototypes": "console.log([].top, Math.max(1, 2)); Array.prototype.top = 1; Math.max = 0",
    "a module": "const fs = require('node:fs'); console.log(fs.mark); fs.mark = 1",
    "/dev/stdin": "console.log(require('fs').readFileSync('/dev/stdin').toString().split('\\n'))",
    "formats": READ + "console.log('%s!', input, -0, 1n, [1, [2]], new Map([[1, {a: 2}]]))",
    "lines": LINES + "let s = ''; rl.on('line', l => s += l).on('close', () => console.log(s))",
    "closing early": LINES + "rl.on('line', line => { console.log(line); rl.close(); })",
    "exit on a line": LINES + "rl.on('line', line => { console.log(line); process.exit(); })",
    "for await": LINES + "(async () => { for await (const l of rl) console.log(l); })()",
    "events": "process.stdin.on('data', d => process.stdout.write(d))"
    ".on('end', () => console.log(1))",
    "timers": "setTimeout(console.log, 5, 1); Promise.resolve(2).then(console.log)",
    "a timer after exit": "setInterval(() => console.log(1), 1); process.exit(3)",
    "exit caught": "for (;;) try { process.exit(4) } catch {}",
    "exit in a promise": "(async () => process.exit(2))().then(null, console.log)",
    "exitCode": READ + "if (input[0] == 'a') process.exitCode = 5",
    "a crash": "console.log(1); null.x",
    "a rejection": "Promise.reject(new Error())",
    "a hang": READ + "while (input[0] == 'a');",
    "much output": "console.log('x'.repeat(1e6)); process.stdout.write('y'.repeat(1e6))",
    "main": "#!/usr/bin/env node\n'use strict'\nconsole.log(require.main === module,"
    " process.argv.length, process.platform, (function () { return this })())",
    "files": "const fs = require('fs'); console.log(fs.readdirSync('.')); fs.mkdirSync('d')",
}
#: Each is a whole program, but for its headers.
C = {
    "globals": 'int n; int main(void) { static int m; printf("%d %d %c", ++n, ++m, getchar()); }',
    "names of the system's": "int read, write, wait, fork, close, kill, raise, getpid;"
    ' int main() { printf("%d", read + write + wait + fork + close + kill + raise + getpid); }',
    "a status": "int main() { exit(getchar()); }",
    "a signal": "int main() { puts(\"1\"); if (getchar() == 'b') abort(); }",
    "a hang": "int main() { volatile int c = getchar(); while (c == 'a'); }",
    "rand": 'int main() { printf("%d", rand()); }',
    "files": 'int main() { printf("%d", !fopen("mark", "r")); fopen("mark", "w"); }',
    "descriptors": 'int main() { printf("%d", fileno(fopen("/dev/stdin", "r"))); }',
    "a large array": 'int seen[9000000]; int main() { printf("%d", seen[getchar() * 70001]++); }',
    "an array with values": "int t[50000] = {7};"
    ' int main() { printf("%d", ++t[getchar() * 400] + t[0]++); }',
    "the heap": "int main() { int *p = calloc(9, 4);"
    ' printf("%d", p[getchar() - 97]++); malloc(99999); }',
    "unset memory": 'int main() { volatile int *p = malloc(8); printf("%d", p[0]++); }',
    "a large block": 'int main() { char *p = calloc(1, 1 << 22); printf("%d", p[getchar()]++); }',
    "a deep stack": "int f(int n) { volatile int a[99] = {n}; return n ? f(n - 1) + a[0] : 0; }"
    ' int main() { printf("%d", f(getchar() == 98 ? 5000 : 5)); }',
    "closed streams": "int main() { putchar(getchar()); fclose(stdout); fclose(stdin); }",
    "other streams": 'int main() { puts("1"); fflush(stdout); freopen("/dev/null", "w", stdout); }',
    "an exit handler": 'void last(void) { puts("end"); } int main() { atexit(last); }',
    "a quick exit": 'int main() { putchar(getchar()); fflush(stdout); puts("lost"); _Exit(0); }',
    "the clock": "long clock(void);"
    " int main() { while (clock() < 3000); putchar(48 + (clock() > 9000)); }",
}
JOBS = [Job("a\nb\nc\n"), Job("b\n"), Job("c\nb\n"), Job("c\n")]


def java(body):
    return f"""import java.io.*; import java.util.*;
        public class Main {{
            static volatile int runs;
            static final int CONSTANT = 5;
            static final List<Integer> seen = new ArrayList<>();
            static Object kept;
            static class Other {{ static int runs; }}
            enum Kind {{ ONE; int runs; }}
            static BufferedReader shared = new BufferedReader(new InputStreamReader(System.in));
            public static void main(String[] args) throws Exception {{ {body} }}
        }}"""


def assert_faithful(built, jobs, seconds):
    def seen(fresh):
        outcomes = built.run_all(jobs, seconds, fresh=fresh)
        return [(ran.fault, ran.status, ran.stdout) for ran in outcomes]

    with built:
        assert built.warm
        assert seen(fresh=False) == seen(fresh=True)


@pytest.mark.parametrize("language", ["python", "pypy"])
@pytest.mark.parametrize("name", PYTHON)
def test_python(language, name):
    assert_faithful(program(PYTHON[name], language), JOBS, 0.3 if name == "a hang" else 5)


def test_python_goes_on_in_a_new_fork():
    with program("print(input())", "python") as built:
        outcomes = built.run_all([Job(str(n)) for n in range(2100)], 5)
    assert [(ran.status, ran.stdout) for ran in outcomes] == [(0, f"{n}\n") for n in range(2100)]


def test_a_library_is_imported_once_for_all_runs(write):
    """The stand-in for numpy tells its imports apart by the time at which each happened."""
    library = write("site/numpy.py", "import time; imported_at = time.monotonic_ns()").resolve()
    python = write("python", f'#!/bin/sh\nPYTHONPATH={library.parent} exec {sys.executable} "$@"')
    source = make_source("a.py", "import numpy\nprint(numpy.imported_at, open(0).read())")
    run = f"/bin/sh {python.resolve()} {{build}}/{{source}}"
    source = replace(source, language=replace(source.language, run=run))
    with Program(source, Limits(5, 256)) as built:
        times, inputs = zip(
            *(ran.stdout.split()[:2] for ran in built.run_all(JOBS, 5)), strict=True
        )
    assert (len(set(times)), inputs) == (1, ("a", "b", "c", "c"))


NUMBA = """import numba
n = int(input())
STEP = 2 * 5
@numba.njit(cache=True)
def scaled(x):
    return x * STEP
@numba.njit("i8(i8)")
def shifted(x):
    return scaled(x) + %s
print(shifted(n), id(shifted))
"""


@pytest.mark.slow
@pytest.mark.parametrize(("term", "kept"), [("x", True), ("n", False)])
def test_numba_compiles_a_function_once_unless_it_reads_the_input_from_a_global(term, kept):
    pytest.importorskip("numba")
    with program(NUMBA % term, "python", memory_mb=1024) as built:
        lines = [ran.stdout.split() for ran in built.run_all(map(Job, "12"), 60)]
    assert [line[0] for line in lines] == ["11", "22"]
    assert (lines[0][1] == lines[1][1]) is kept


@pytest.mark.parametrize(
    "source",
    [UNFLUSHED, "import sys; sys.stdin = open(0); sys.stdout = open(1, 'w'); print(input())"],
)
def test_python_may_open_its_standard_streams_again(source):
    assert_faithful(program(source, "python"), JOBS, 5)


@pytest.mark.parametrize("start", ["", "import sys; sys.setrecursionlimit(2345)"])
def test_python_recurses_exactly_as_deep(start):
    assert_faithful(program(start + DEPTH, "python"), JOBS * 4, 5)


@pytest.mark.slow
@pytest.mark.parametrize("name", JAVA)
def test_java(name):
    assert_faithful(program(java(JAVA[name]), "java"), JOBS, 1 if name == "a hang" else 5)


@pytest.mark.slow
@pytest.mark.parametrize("name", JAVASCRIPT)
def test_javascript(name):
    assert_faithful(program(JAVASCRIPT[name], "javascript"), JOBS, 0.5 if name == "a hang" else 5)


@pytest.mark.slow
@pytest.mark.parametrize("name", C)
def test_c(name):
    source = f"#include <stdio.h>\n#include <stdlib.h>\n{C[name]}"
    assert_faithful(program(source, "c"), JOBS, 0.3 if name == "a hang" else 5)


def test_cpp_initialises_its_globals_in_each_run():
    source = "#include <cstdio>\nint first = getchar();\nint main() { putchar(first); }"
    with program(source, "cpp") as built:
        assert built.warm
        assert [ran.stdout for ran in built.run_all(JOBS, 5)] == ["a", "b", "c", "c"]


def test_too_much_output_is_held_against_its_own_input():
    source = """#include <stdio.h>
        char text[(4 << 20) + 100];
        int main() { fwrite(text, 1, getchar() == 'b' ? sizeof text : 1, stdout); }"""
    letters = ("a" * 100 + "b") * 5
    with program(source, "c") as built:
        faults = [ran.fault for ran in built.run_all(map(Job, letters), 5)]
    assert faults == [Verdict.OLE if letter == "b" else None for letter in letters]


CPP_WITH_STATE = """#include <iostream>
#include <map>
#include <unistd.h>
std::map<int, int> seen;
int main() {
    std::ios::sync_with_stdio(false);
    static int runs;
    int n;
    std::cin >> n;
    std::cout << n << ' ' << seen[n % 3]++ << ' ' << runs++ << ' ' << getpid() << std::hex;
    std::cerr << n;
    return n == 500;
}"""
PYTHON_WITH_STATE = """import sys
n = int(input())
seen = globals().setdefault("seen", [])
print(n, len(seen), 0, 0)
print(n, end="", file=sys.stderr)
seen.append(n)
sys.exit(n == 500)
"""


@pytest.mark.parametrize(
    ("language", "source"),
    [("cpp", CPP_WITH_STATE), ("python", PYTHON_WITH_STATE)],
    ids=["cpp", "python"],
)
def test_runs_in_one_process_see_nothing_of_each_other(language, source):
    numbers = range(1000, 0, -1)
    with program(source, language) as built:
        outcomes = built.run_all([Job(f"{n}\n") for n in numbers], 5)
    found = [(ran.status, ran.stdout.split()[:3], ran.stderr) for ran in outcomes]
    assert found == [(n == 500, [str(n), "0", "0"], str(n)) for n in numbers]
    assert len({ran.stdout.split()[3] for ran in outcomes}) < 10


def test_c_that_takes_arguments_gets_its_own():
    source = "int main(int count, char **words) { return count; }"
    with program(source, "c") as built:
        assert [ran.status for ran in built.run_all([Job(), Job(args=("7",))], 5)] == [1, 2]


@pytest.mark.slow
def test_kotlin_shares_the_host():
    source = """package `a b`.c
        var runs = 0
        fun main() { println("${++runs} ${readln()}"); kotlin.system.exitProcess(0) }"""
    built = program(source, "kotlin")
    assert built.run(JOBS[0], 5, fresh=False).stdout == "1 a\n"
    assert_faithful(built, JOBS, 5)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("java", java("Runtime.getRuntime().addShutdownHook(new Thread());")),
        ("java", java('System.class.getMethod("exit", int.class).invoke(null, 0);')),
        ("java", java("Locale.setDefault(Locale.GERMANY);")),
        ("python", "class A:\n    def __del__(self): print(1)\na = A()"),
        ("pypy", UNFLUSHED),
        ("java", java('System.out.println(Set.of("a", "b"));')),
        ("javascript", "process.on('exit', () => console.log(1))"),
        ("javascript", "require('worker_threads')"),
    ],
    ids=["hook", "reflection", "locale", "__del__", "unflushed", "salted", "on exit", "workers"],
)
def test_what_a_host_could_not_be_faithful_to_runs_cold(language, source):
    with program(source, language) as built:
        assert not built.warm


@pytest.mark.parametrize(
    ("source", "asked", "fresh", "warm"),
    [
        ("import math", 0.5, 0.5, 0.5),
        ("import numpy", 0.5, 2.5, 0.5),
        ("import numba", 0.5, 5, 5),
        ("import numba", 10, 10, 10),
    ],
)
def test_a_short_timeout_leaves_room_for_a_slow_start_within_the_limit(source, asked, fresh, warm):
    with program(source, "python", seconds=5) as built:
        given = [built.request(Job(), asked, way).limits.seconds for way in (True, False)]
    assert given == [fresh, warm]
