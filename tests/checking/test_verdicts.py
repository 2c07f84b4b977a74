"""A verdict says no more than the evidence does."""

import json
from pathlib import Path

import pytest
from support import check, ids, needs, run_cli

from oracle.report.result import Report, exit_status
from oracle.verdicts import Verdict

LIST = "n = int(input())\na = list(map(int, input().split()))\n"
LIMITS = "TIME_LIMIT = 1\nMEMORY_LIMIT = 256\n"


def problem(rules="", settings="", sample='"2\\n1 2\\n", "3\\n"', most=3, top=4):
    return f"""def read(r):
    a = r.ints(r.int(2, {most}), 1, {top})
    {rules}
    return a
SAMPLES = [({sample})]
{settings}
"""


@pytest.fixture
def judge(write):
    def judge(solution, reference, file, suffixes=(".py", ".py"), **options):
        def program(name, text):
            return write(name, LIST + text if name.endswith(".py") else text)

        if reference:
            options["reference"] = program(f"ref{suffixes[1]}", reference)
        name = str(write("task.py", file))
        return check(program(f"sol{suffixes[0]}", solution), problem=name, **options)

    return judge


def outcome(report):
    return report.verdict, *ids(report.doubts)


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ("AC UNSURE", 4),
        ("UNCHECKED SKIPPED", 4),
        ("UNSURE ERROR", 2),
        ("UNCHECKED ERROR WA", 1),
        ("AC SKIPPED", 0),
    ],
)
def test_the_exit_status_of_several_reports(verdicts, status):
    reports = [Report("a.py", verdict=Verdict(name)) for name in verdicts.split()]
    assert exit_status(reports) == status


# ---- Inputs that may be illegal ----

UNREAD = "# Not read: The numbers are pleasant."
DISTINCT = 'r.probably(len(set(a)) == len(a), "they may differ")'


def test_a_failure_beside_an_unread_sentence_is_a_question(judge):
    report = judge("print(sum(set(a)))", "print(sum(a))", problem(UNREAD))
    assert outcome(report) == ("UNSURE", "input-may-be-illegal")
    assert "The numbers are pleasant." in report.doubts[0].message
    assert (report.counterexample.input, report.counterexample.smallest) == ("2\n1 1\n", False)


def test_replaying_or_remembering_an_input_does_not_make_it_legal(judge):
    arguments = "print(sum(set(a)))", "print(sum(a))", problem(UNREAD)
    path = Path(judge(*arguments).counterexample.path)
    assert judge(*arguments).verdict == judge(*arguments, input=path).verdict == "UNSURE"


def test_a_failure_on_a_sample_is_sure_and_is_not_shrunk_into_doubt(judge):
    report = judge("print(0)", "print(sum(a))", problem(UNREAD))
    assert (report.verdict, report.counterexample.input) == ("WA", "2\n1 2\n")


@pytest.mark.slow
def test_a_failure_that_needs_to_break_a_probable_rule_is_unsure(judge):
    report = judge("print(sum(set(a)))", "print(sum(a))", problem(DISTINCT))
    assert outcome(report) == ("UNSURE", "input-may-be-illegal")
    assert "they may differ" in report.doubts[0].message


def test_a_sure_failure_is_preferred_to_a_smaller_one_in_doubt(judge):
    report = judge("print(sum(set(a)) + (n == 3))", "print(sum(a))", problem(DISTINCT))
    assert (report.verdict, report.counterexample.input) == ("WA", "3\n1 2 3\n")
    assert not report.counterexample.smallest


def test_inputs_that_keep_a_probable_rule_are_made_although_chance_would_not(judge):
    rule = 'r.probably(all(x < y for x, y in zip(a, a[1:])), "they may increase")'
    report = judge("print(sum(a) + (n > 25))", "print(sum(a))", problem(rule, most=60, top=10**6))
    assert report.verdict == "WA"


def test_a_bound_from_the_samples_allows_a_failure_but_no_pass(judge):
    file = problem("# Not read: No bounds of a_i were found. These are from the samples.")
    assert judge("print(sum(set(a)))", "print(sum(a))", file).verdict == "WA"
    passed = judge("print(sum(a[::-1]))", "print(sum(a))", file)
    assert passed.verdict == "UNCHECKED"
    assert "every legal input" not in passed.message


# ---- Several answers ----

#: Print Yes and two different values, or No.
PAIR = "b = sorted(set(a))\nprint(*(['Yes', *b[{}]] if len(b) > 1 else ['No']))"
FIRST, LAST = PAIR.format(":2"), PAIR.format("-2:")
PAIR_SAMPLES = '"2\\n1 2\\n", "Yes 1 2\\n"), ("3\\n2 3 2\\n", "Yes 2 3\\n"'
SEVERAL = problem(settings="SEVERAL_ANSWERS = True", sample=PAIR_SAMPLES)
PERHAPS = problem(settings='PERHAPS_SEVERAL_ANSWERS = "Find a pair."', sample=PAIR_SAMPLES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "file", "options", "expected"),
    [
        (LAST, SEVERAL, {}, ("UNCHECKED",)),
        (LAST, PERHAPS, {}, ("UNSURE", "several-answers")),
        (LAST, PERHAPS, {"exact": True}, ("WA",)),
        (FIRST + "\n", SEVERAL, {}, ("AC",)),
        ("print('banana')", SEVERAL, {}, ("WA",)),
        ("print('Yes', *a[:2])", SEVERAL, {}, ("WA",)),
        (PAIR.format(":"), SEVERAL, {}, ("WA",)),
        (LAST.replace("> 1", "> 1 and a[0] < 4"), PERHAPS, {}, ("WA",)),
    ],
)
def test_only_what_is_unique_is_held_against_an_output(judge, solution, file, options, expected):
    assert outcome(judge(solution, FIRST, file, **options)) == expected


def test_a_reference_that_differs_from_a_sample_in_a_list_shows_several_answers(judge):
    report = judge(LAST, FIRST, problem(sample='"3\\n1 2 3\\n", "Yes 1 3\\n"'))
    assert report.verdict == "UNCHECKED"
    assert "both `Yes 1 2` and `Yes 1 3`" in report.message


def test_a_replay_knows_what_the_samples_show_of_several_answers(judge, write):
    file = problem(sample='"3\\n1 2 3\\n", "Yes 1 3\\n"')
    assert judge(LAST, FIRST, file, input=write("a.in", "3\n2 3 4\n")).verdict == "UNCHECKED"


def test_a_second_reference_that_shows_several_answers_late_withdraws_the_failure(write):
    def program(name, rare):
        return write(name, LIST + f"print(*(a{rare} if a == [4, 4, 3] else a))")

    references = [program("one.py", ""), program("other.py", "[::-1]")]
    task = str(write("task.py", problem(sample='"2\\n1 2\\n", "1 2\\n"')))
    assert check(program("sol.py", "[::-1]"), problem=task, reference=references).verdict != "WA"


def test_a_stray_space_of_the_references_is_not_required(judge):
    report = judge("print(sum(a))", "print('', sum(a))", problem())
    assert (report.verdict, report.warnings) == ("AC", ())


def test_compare_does_not_call_other_answers_the_same(write):
    programs = write("a.py", LIST + FIRST), write("b.py", LIST + LAST)
    ran = run_cli("compare", *programs, "-p", write("task.py", SEVERAL), "--json")
    assert (ran.returncode, json.loads(ran.stdout)["verdict"]) == (4, "UNCHECKED")


def test_a_reference_that_differs_from_a_sample_in_one_number_is_an_error(judge):
    assert judge("print(sum(a))", "print(max(a))", problem()).verdict == "ERROR"


@pytest.mark.parametrize(
    ("solution", "verdict"), [("print(*a[::-1])", "AC"), ("print(*sorted(set(a)))", "WA")]
)
def test_where_only_the_order_is_free_the_contents_are_judged(judge, solution, verdict):
    file = problem(settings="ANY_ORDER = True", sample='"2\\n1 2\\n", "1 2\\n"')
    assert judge(solution, "print(*a)", file).verdict == verdict


def test_a_check_says_at_its_start_that_answers_will_not_be_compared(write):
    write("task.py", problem())
    ran = run_cli("check", write("sol.py", LIST + "print(3)"), "-p", "task.py")
    assert (ran.returncode, ran.stdout.split()[0]) == (4, "UNCHECKED")
    assert "There is no reference" in ran.stderr


@pytest.mark.parametrize(
    ("reference", "verdict"), [("print(sum(a), 1)", "AC"), (None, "UNCHECKED")]
)
def test_a_line_that_may_be_a_remark_is_never_held_against_a_program(judge, reference, verdict):
    file = problem(sample='"2\\n1 2\\n", "3\\n", "1\\n1+2=3\\n"')
    assert judge("print(sum(a))\nprint(1)", reference, file).verdict == verdict


# ---- The reference can be wrong ----

CPP = """#include <cstdio>
int main() {{
    int n, a[3];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    {}
}}
"""


def test_a_reference_that_overflows_is_named(judge):
    wraps = "print((sum(a) + 2**31) % 2**32 - 2**31)"
    report = judge("print(sum(a))", wraps, problem(top=10**9), cases=200)
    assert outcome(report) == ("UNSURE", "reference-suspect")
    assert "ref.py overflow" in report.doubts[0].message
    assert not report.diagnosis


@pytest.mark.slow
def test_a_reference_that_the_sanitizers_object_to_is_named_with_its_line(judge):
    needs("cpp")
    reference = CPP.format('printf("%d\\n", a[0] * a[1] % 1000 + 1);')
    file = problem(top=10**9)
    report = judge("print(a[0] * a[1] % 1000 + 1)", reference, file, (".py", ".cpp"), cases=200)
    assert outcome(report) == ("UNSURE", "reference-suspect")
    assert "line 6 of ref.cpp" in report.doubts[0].message


def test_the_references_crash_does_not_hide_the_solutions(judge):
    crashes = "print(sum(a) + 0 // (a[0] - a[1]))"
    assert outcome(judge(crashes, crashes, problem())) == ("UNSURE", "reference-suspect")
    assert judge("print(sum(a))", crashes, problem()).verdict == "ERROR"
    path = Path(judge(crashes, crashes, problem()).counterexample.path)
    assert judge(crashes, crashes, problem(), input=path).verdict == "UNSURE"


def test_large_inputs_are_run_although_the_reference_crashes_on_them(judge):
    deep = "total = lambda i: a[i] + total(i + 1) if i < n else 0\nprint(total(0))"
    slow = "while n > 5000: pass\nprint(sum(a))"
    file = problem(settings="TIME_LIMIT = 0.2", most=20_000)
    assert judge(slow, deep, file, cases=20, time_limit=0.3).verdict == "TLE"


def test_a_solution_cannot_be_its_own_reference(write):
    write("task.py", problem())
    write("sol.py", LIST + "print(sum(a))")
    ran = run_cli("check", "sol.py", "-p", "task.py", "--reference", Path("sol.py").absolute())
    assert ran.returncode == 2
    assert "its own reference" in ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "options", "expected"),
    [
        ("", {}, ("UNSURE", "limit-assumed")),
        (LIMITS, {}, ("MLE",)),
        ("", {"memory_limit": 256}, ("MLE",)),
    ],
)
def test_a_limit_that_nobody_stated_is_a_doubt(judge, settings, options, expected):
    hungry = "table = b'x' * (1200 << 20) if a == [1, 1] else 0\nprint(sum(a))"
    assert (
        outcome(judge(hungry, "print(sum(a))", problem(settings=settings), **options)) == expected
    )


# ---- Undefined behaviour ----

SUM = 'int s = 0;\nfor (int i = 0; i < n; i++) s += a[i];\nprintf("%d\\n", s);'


@pytest.mark.slow
def test_undefined_behaviour_with_no_answer_to_compare_is_a_counterexample(judge):
    needs("cpp")
    report = judge(CPP.format(SUM), None, problem(top=10**9), (".cpp", ""), cases=100)
    assert outcome(report) == ("UNSURE", "undefined-behaviour")
    assert sum(map(int, report.counterexample.input.split()[1:])) >= 2**31
    assert report.diagnosis[0].line == 7
    assert "--input" in report.counterexample.replay


@pytest.mark.slow
def test_harmless_undefined_behaviour_does_not_hide_the_harmful_kind(judge):
    needs("cpp")
    harmless = "volatile int big = 2147483647; big = big + (a[0] == 1);\n"
    slow = "while sum(a) > 10**9: pass\nprint(sum(a))"
    report = judge(CPP.format(harmless + SUM), slow, problem(top=10**9), (".cpp", ".py"), cases=50)
    assert outcome(report) == ("UNSURE", "undefined-behaviour")


def test_an_answer_that_changes_without_optimisation_is_a_counterexample(judge):
    needs("cpp")
    differs = "#if !defined(__OPTIMIZE__)\na[0] += n == 3;\n#endif\n" + SUM
    report = judge(CPP.format("\n" + differs), "print(sum(a))", problem(), (".cpp", ".py"))
    assert outcome(report) == ("UNSURE", "undefined-behaviour")
    assert (report.counterexample.expected, report.counterexample.actual) == ("3\n", "4\n")


def test_an_uninitialised_variable_is_named(judge):
    needs("cpp")
    report = judge(
        CPP.format(SUM.replace(" = 0;\n", ";\n")), "print(sum(a))", problem(), (".cpp", ".py")
    )
    assert report.verdict in ("WA", "UNSURE")  # Which one depends on what happens to be in memory.
    assert "`s` is read before it is given a value" in report.diagnosis[0].message


# ---- The other commands ----


def test_fix_writes_nothing_on_the_evidence_of_a_sample(write):
    write("task.py", problem())
    solution = write("sol.py", LIST + "print(a[0] - a[1])\n")
    ran = run_cli("fix", solution, "-p", "task.py", "--write", "--json", "-j", 1)
    report = json.loads(ran.stdout)
    assert (ran.returncode, report["patches"]) == (1, [])
    assert report["unverified"]["check"]["verdict"] == "UNCHECKED"
    assert solution.read_text() == LIST + "print(a[0] - a[1])\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("third", "shown"), [("sum(a)", "2\n1 1\n"), ("sum(a) + a[0] // 4", "2\n4 1\n")]
)
def test_compare_reports_a_hang_and_goes_on_with_the_others(write, third, shown):
    write("task.py", problem())
    write("a.py", LIST + "print(sum(a))")
    write("b.py", LIST + "while a[0] == a[1]: pass\nprint(sum(a))")
    write("c.py", LIST + f"print({third})")
    ran = run_cli("compare", "a.py", "b.py", "c.py", "-p", "task.py", "--json", "--cases", 50)
    report = json.loads(ran.stdout)
    assert (ran.returncode, report["input"]) == (1, shown)
    assert "b.py does not finish on the small input `2\\n1 1`" in report["warnings"][0]["message"]


def test_an_unsure_report_asks_its_question_in_every_form(write):
    write("task.py", problem(UNREAD))
    write("ref.py", LIST + "print(sum(a))")
    write("sol.py", LIST + "print(sum(set(a)))")
    words = "-p", "task.py", "--reference", "ref.py", "--html", "a.html", "--junit", "a.xml"
    ran = run_cli("check", "sol.py", *words)
    assert ran.returncode == 4
    assert ran.stdout.startswith("UNSURE sol.py")
    assert "Input:\n2\n1 1\n" in ran.stdout
    for text in (ran.stdout, Path("a.html").read_text(), Path("a.xml").read_text()):
        assert "UNSURE" in text
        assert "Does this input keep" in text


def test_a_problems_own_files_are_supplied_without_a_warning(judge):
    files = 'INPUT_FILE = "gap.in"\nOUTPUT_FILE = "gap.out"'
    solution = (
        '#include <stdio.h>\n#define TASK "gap"\nint main() { int n, x, s = 0;\n'
        'freopen(TASK ".in", "r", stdin); freopen(TASK ".out", "w", stdout);\n'
        'for (scanf("%d", &n); n--; s += x) scanf("%d", &x);\nprintf("%d\\n", s); }'
    )
    needs("c")
    report = judge(solution, "print(sum(a))", problem(settings=files), (".c", ".py"))
    assert (report.verdict, report.warnings) == ("AC", ())
