"""Interactive problems: who is blamed for what, in every language, and what the report shows."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from support import EXAMPLES, check, example, ids, needs, reports, run_cli

from oracle.build.languages import language_named
from oracle.build.quirks import make_source
from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.report.result import Report
from oracle.report.transcript import text_of
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.syntax.probes import blocks_run, instrument
from oracle.verdicts import Limits, Verdict

GUESS = str(EXAMPLES / "guess")
READ = "TIME_LIMIT = 1\ndef read(r):\n    return r.int(1, 20)\n"
#: The judge sends a number, twice, and wants each back.
ECHO = """def interact(judge, n):
    for sent in n, n + 1:
        judge.print(sent)
        assert int(judge.input()) == sent, "that is another number"
"""
ECHOES = {
    "python": "for _ in 1, 2: print(input())",
    "pypy": "for _ in 1, 2: print(input(), flush=True)",
    "c": '#include <stdio.h>\nint main(void) { for (int i = 0, n; i < 2; i++) { scanf("%d", &n);'
    ' printf("%d\\n", n); fflush(stdout); } }',
    "cpp": "#include <iostream>\nint main() { for (int i = 0, n; i < 2; i++) { std::cin >> n;"
    " std::cout << n << '\\n'; } }",
    "java": "public class Main { public static void main(String[] a) { var in = new"
    " java.util.Scanner(System.in);"
    " for (int i = 0; i < 2; i++) System.out.println(in.nextInt()); } }",
    "kotlin": "fun main() { repeat(2) { println(readLine()) } }",
    "javascript": 'require("readline").createInterface({ input: process.stdin })'
    '.on("line", (line) => console.log(line));',
    "rust": "fn main() { for _ in 0..2 { let mut line = String::new();"
    ' std::io::stdin().read_line(&mut line).unwrap(); print!("{}", line); } }',
    "go": 'package main\nimport "fmt"\nfunc main() { for i := 0; i < 2; i++ { var n int;'
    " fmt.Scan(&n); fmt.Println(n) } }",
}


@pytest.fixture
def checked(tmp_path):
    """Check a solution on the input 5, against a judge that is given as text."""

    def run(solution, judge=ECHO, name="a.py", **options):
        (tmp_path / "p.py").write_text(READ + judge)
        (tmp_path / name).write_text(solution)
        (tmp_path / "5.in").write_text("5\n")
        options = {"input": tmp_path / "5.in", **options}
        return check(tmp_path / name, problem=str(tmp_path / "p.py"), **options)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("language", ECHOES)
def test_every_language_holds_dialogues_fresh_and_warm(language, tmp_path):
    needs(language)
    (tmp_path / "p.py").write_text(READ + ECHO)
    with closing(open_problem(str(tmp_path / "p.py"), Request(problem="p"))) as problem:
        source = make_source("a", ECHOES[language], language_named(language))
        with Program(replace(source, interactor=problem.interactor), Limits(9, 512)) as built:
            outcomes = built.run_all([Job("1\n"), Job("7\n"), Job("3\n")], 9)
            outcomes.append(built.run(Job("9\n"), 9))
            assert built.warm == (language not in ("javascript", "rust", "go"))
    assert [(one.fault, one.stdout) for one in outcomes] == [(None, "accepted\n")] * 4
    assert [one.dialogue.lines[-1].text for one in outcomes] == ["2\n", "8\n", "4\n", "10\n"]


def test_a_dialogue_has_the_marks_of_its_probes(write):
    source = make_source("a", ECHOES["python"], language_named("python"))
    source = replace(source, text=instrument(source.syntax, "python").text, has_probes=True)
    with (
        closing(open_problem(str(write("p.py", READ + ECHO)), Request(problem="p"))) as problem,
        Program(replace(source, interactor=problem.interactor), Limits(9, 512)) as built,
    ):
        runs = [*built.run_all([Job("1\n"), Job("7\n")], 9), built.run(Job("9\n"), 9)]
    assert [(ran.stdout, blocks_run(ran.marks)) for ran in runs] == [("accepted\n", {0: 2})] * 3


def test_an_off_by_one_search_gives_the_smallest_secret_and_replays():
    report = check(example("guess/wrong/off-by-one.py"), problem=GUESS)
    assert (report.verdict, report.counterexample.input) == (Verdict.WA, "3 2\n")
    replay = shlex.split(report.counterexample.replay)[1:]
    shown = "judge:    3\nsolution: ? 2\njudge:    YES\nsolution: ! 1\nJudge: the secret is 2\n"
    assert shown in run_cli(*replay).stdout
    (again,) = reports(run_cli(*replay, "--json"))
    assert again["counterexample"]["questions"] == 1
    assert again["counterexample"]["transcript"][:2] == [
        {"from": "judge", "text": "3"},
        {"from": "solution", "text": "? 2"},
    ]
    assert Report.from_json(again).counterexample.transcript == report.counterexample.transcript


def test_a_right_solution_passes_every_input(checked):
    report = checked(ECHOES["python"], input=None)
    assert (report.verdict, report.cases, report.warnings) == (Verdict.AC, 20, ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("print(0, flush=True)\nwhile True: pass", Verdict.WA),
        ("print(0, flush=True); 1 / 0", Verdict.WA),
        ("print(0); input(); input()", Verdict.WA),
        ("print('five')", Verdict.WA),
        ("print(input())", Verdict.WA),
        ("print(input(), flush=True); 1 / 0", Verdict.RE),
        ("input()\nwhile True: pass", Verdict.TLE),
        ("import time; time.sleep(99)", Verdict.TLE),
        ("print(input()); print(input()); 1 / 0", Verdict.RE),
        ("print(input()); print(input(), flush=True)\nwhile True: pass", Verdict.TLE),
    ],
)
def test_the_side_that_fails_first_decides(checked, solution, verdict):
    assert checked(solution, time_limit=0.3).verdict is verdict


def test_a_flood_from_the_solution_is_stopped():
    with closing(open_problem(GUESS, Request(problem=GUESS))) as problem:
        source = make_source(
            "a", "while True: print('5' * 10**6, end='')", language_named("python")
        )
        source = replace(source, interactor=problem.interactor)
        with Program(source, Limits(9, 512)) as built:
            assert built.run(Job("3 2\n"), 9).fault is Verdict.OLE


def test_the_time_of_the_judge_is_not_that_of_the_solution(checked):
    slow = ECHO.replace("judge.print(sent)", "__import__('time').sleep(0.5); judge.print(sent)")
    assert checked(ECHOES["python"], slow, time_limit=0.2).verdict is Verdict.AC


def test_a_solution_that_waits_for_a_core_is_not_asleep(checked):
    """Three other processes share its core, so its wall time is over twice the limit."""
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("only Linux can hold a process to one core")
    pin = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    work = (
        "import time; n = input()\nwhile time.process_time() < 0.2: pass\nprint(n); print(input())"
    )
    busy = [subprocess.Popen([sys.executable, "-c", f"{pin}while True: pass"]) for _ in range(3)]
    try:
        report = checked(pin + work, time_limit=0.25)
    finally:
        for process in busy:
            process.kill()
            process.wait()
    assert report.verdict is Verdict.AC


def test_a_judge_may_write_to_a_solution_that_has_ended(checked):
    judge = "def interact(judge, n):\n    for _ in range(20_000): judge.print('unread line')\n"
    assert checked("pass", judge).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("judge.print(n); [][int(judge.input())]", "line 5: IndexError"),
        ("int('x')", "line 5: ValueError"),
        ("while True: judge.print('x' * 10**6)", "printed without end"),
        ("__import__('os')._exit(0)", "failed on this input\n5"),
    ],
)
def test_a_judge_that_fails_is_an_error(checked, body, message):
    report = checked("print(input()); input(); input()", f"def interact(judge, n):\n    {body}\n")
    assert report.verdict is Verdict.ERROR
    assert message in report.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "solution", "cause", "advice"),
    [
        ("a.py", "import sys\nfor n in sys.stdin: print(int(n))", "unflushed", "flush=True"),
        ("a.c", ECHOES["c"].replace("fflush(stdout);", ""), "unflushed", "fflush(stdout);"),
        ("a.py", "print(input(), end='', flush=True); input()", "unflushed", "no line break"),
        ("a.py", "input(); input()", "unexpected-read", "reads more than the judge has sent"),
    ],
)
def test_when_both_sides_wait_the_cause_is_named(checked, name, solution, cause, advice):
    report = checked(solution, name=name)
    assert (report.verdict, ids(report.diagnosis)) == (Verdict.TLE, [cause])
    assert advice in report.diagnosis[0].message


@pytest.mark.slow
def test_a_deadlock_is_sure_without_a_time_limit(tmp_path):
    (tmp_path / "p.py").write_text(READ.partition("\n")[2] + ECHO)
    (tmp_path / "a.py").write_text("input(); input()")
    assert check(tmp_path / "a.py", problem=str(tmp_path / "p.py")).verdict is Verdict.TLE


def test_a_long_transcript_is_cut_in_the_middle(checked):
    judge = """def interact(judge, n):
    for turn in range(600):
        judge.print(judge.input())
    assert judge.input() == "end"
"""
    report = checked("for turn in range(601): print(turn); input()", judge)
    example = report.counterexample
    assert (example.questions, len(example.transcript), example.lines_left_out) == (600, 1000, 201)
    assert "judge:    4\n... 1,181 lines ...\njudge:    595\n" in text_of(example)


def test_a_judge_that_decides_by_chance_repeats_itself(checked):
    judge = "import random\ndef interact(judge, n):\n    judge.print(random.random()); assert 0\n"
    transcripts = [checked("input()", judge).counterexample.transcript for _ in range(2)]
    assert transcripts[0] == transcripts[1] != ()


#: It follows testlib's protocol. It leaves the reply to a checker, unless that is no number.
INTERACTOR = """import sys
n = open(sys.argv[1]).read()
print(n, end="", flush=True)
reply = input()
if not reply.isdigit():
    sys.exit(print("wrong output format", file=sys.stderr) or 2)
print(reply, file=open(sys.argv[2], "w"))
"""


@pytest.mark.parametrize(
    ("solution", "verdict", "said"),
    [
        ("print(input())", "AC", ""),
        ("print('?')", "WA", "wrong output format"),
        ("print(min(int(input()), 2))", "WA", "another number"),
    ],
)
def test_a_testlib_interactor_needs_no_problem_file(tmp_path, monkeypatch, solution, verdict, said):
    monkeypatch.chdir(tmp_path)
    checker = """import sys
given, output = (int(open(name).read()) for name in sys.argv[1:3])
sys.exit(0 if given == output else "another number")
"""
    for name, text in {
        "i.py": INTERACTOR,
        "c.py": checker,
        "a.py": solution,
        "t.in": "3\n",
    }.items():
        (tmp_path / name).write_text(text)
    options = "--interactor i.py --checker c.py --input t.in --json"
    (report,) = reports(run_cli("check", "a.py", *options.split()))
    assert report["verdict"] == verdict
    assert said in json.dumps(report["diagnosis"])


def test_a_shell_command_can_be_the_solution():
    command = "read n; echo '! 1'"
    (report,) = reports(run_cli("check", "--cmd", command, "-p", GUESS, "--json", "--jobs", 1))
    assert (report["verdict"], report["counterexample"]["input"]) == ("WA", "2 2\n")


@pytest.mark.slow
def test_fix_patches_an_interactive_solution(tmp_path):
    judge = ECHO.replace(
        "assert int(judge.input()) == sent", "assert range(22)[int(judge.input())] == sent"
    )
    (tmp_path / "p.py").write_text(READ + judge)
    (tmp_path / "a.py").write_text("for _ in 1, 2:\n    print(int(input()) - 1)\n")
    result = run_cli("fix", tmp_path / "a.py", "-p", tmp_path / "p.py", "--json", "--jobs", 1)
    assert "print(int(input()))" in reports(result)[0]["patches"][0]["diff"]


def test_lines_on_stderr_are_not_time_asleep(checked):
    needs("c")
    judge = "def interact(judge, n):\n    for _ in range(3000): judge.print(judge.input())\n"
    solution = """#include <stdio.h>
    int main(void) { for (int i = 0, n; i < 3000; i++) {
        fputs("asking\\n", stderr); puts("1"); fflush(stdout); scanf("%d", &n); } }"""
    assert checked(solution, judge, name="a.c").verdict is Verdict.AC


def test_a_solution_that_sleeps_between_lines_on_stderr_is_still_stopped(checked):
    solution = "import sys, time\nwhile True: print(file=sys.stderr); time.sleep(0.005)"
    assert checked(solution, time_limit=0.2).verdict is Verdict.TLE


@pytest.mark.parametrize(
    ("top", "first"),
    [
        ("seen = []", "pass"),
        ("seen = []; sum(range(10**6))", "pass"),
        ("from helper import seen", "pass"),
        ("", "from helper import seen"),
    ],
)
def test_each_dialogue_has_a_judge_with_fresh_state(write, top, first):
    write("helper.py", "seen = []")
    judge = f"{top}\ndef interact(judge, n):\n    {first}\n    assert not seen\n    seen.append(n)"
    with closing(open_problem(str(write("p.py", READ + judge)), Request(problem="p"))) as problem:
        source = make_source("a", "pass", language_named("python"))
        with Program(replace(source, interactor=problem.interactor), Limits(9, 512)) as built:
            outcomes = [built.run(Job("1\n"), 9) for _ in range(3)]
    assert [one.stdout for one in outcomes] == ["accepted\n"] * 3
