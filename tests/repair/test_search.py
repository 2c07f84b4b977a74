"""The search, on real compilers. The problem is the greatest sum of a run of numbers."""

import random
import re
from contextlib import closing
from dataclasses import replace

import pytest
from support import FakeClock, program

from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.interface import Checked, Evidence, Failure, Obstacle
from oracle.repair.mutants.runner import MutantRunner, Test
from oracle.repair.search import repair
from oracle.repair.symptoms import Fault, Symptom
from oracle.run.outcome import Job
from oracle.run.program import Program

RIGHT = {
    "python": """
input()
best, run = -1000, 0
for x in map(int, input().split()):
    run = max(run, 0) + x
    if run > best:
        best = run
print(best)
""",
    "c": """#include <stdio.h>
#define ROOM 10
struct total { int run; } total;
int n, a[ROOM], kill, pipe;
int main() {
    int best = -1000, run = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", a + i);
        run = (run > 0 ? run : 0) + a[i];
        if (run > best) best = run;
    }
    printf("%d\\n", best);
}
""",
    "cpp": """#include <cstdio>
#define rep(i, n) for (int i = 0; i < n; i++)
int n, x;
int main() {
    int best = -1000, run = 0;
    scanf("%d", &n);
    rep(i, n) {
        scanf("%d", &x);
        run = (run > 0 ? run : 0) + x;
        if (run > best) best = run;
    }
    printf("%d\\n", best);
}
""",
    "java": """package week1;
import java.util.Scanner;
public class Runs {
    static int more(int run) { if (run < 0) return 0; else return run; }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        var none = new int[1 + 1];
        int best = -1000, run = none[0], x;
        for (int n = in.nextInt(); n > 0; n--) {
            x = in.nextInt();
            run = more(run) + x;
            if (run > best) best = run;
        }
        System.out.println(best);
    }
}
""",
    "javascript": """
const [, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number)
let best = -1000, run = 0
for (const x of a) {
    run = Math.max(run, 0) + x
    if (run > best) best = run
}
console.log(best)
""",
}


def case(*a):
    best = str(max(sum(a[i:j]) for j in range(len(a) + 1) for i in range(j)))
    return Test(f"{len(a)}\n{' '.join(map(str, a))}\n", lambda said: said.strip() == best, best)


def cases(seed, count):
    rng = random.Random(seed)
    return [case(*rng.choices(range(-9, 10), k=rng.randint(1, 6))) for _ in range(count)]


def split(built, tests):
    ran = built.run_all([Job(test.input) for test in tests], 2)
    passing = [test for test, one in zip(tests, ran, strict=True) if test.is_passed_by(one)]
    return [test for test in tests if test not in passing], passing


class Verifier:
    """It checks a candidate on 40 further inputs."""

    def __init__(self, limits):
        self.limits = limits

    def check(self, candidate):
        with Program(candidate.source, self.limits) as built:
            failing, _ = split(built, cases(2, 40))
        return Checked(not failing, failure=Failure(failing[0], Symptom()) if failing else None)

    recheck = check


def repaired(text, language, tests=None, verifier=None, seconds=600):
    with program(text, language) as built:
        (first, *failing), passing = split(built, sorted(tests or cases(1, 20), key=length))
        evidence = Evidence(Failure(first, Symptom()), failing, passing)
        return repair(built, evidence, verifier or Verifier(built.limits), FakeClock(), seconds)


def length(test):
    return len(test.input)


def with_wrong_operator(language):
    return RIGHT[language].replace("run > best", "run < best")


@pytest.mark.parametrize("language", RIGHT)
@pytest.mark.strength
def test_an_operator_is_corrected(language):
    best = repaired(with_wrong_operator(language), language).patches[0]
    assert best.source.text == RIGHT[language]
    assert best.summaries == ("Uses `>` in place of `<`.",)


@pytest.mark.slow
def test_a_second_edit_follows_one_that_corrects_some_failures():
    wrong = RIGHT["python"].replace("-1000", "-3").replace("print(best)", "print(run)\nprint(best)")
    best = repaired(wrong, "python").patches[0]
    assert re.sub(r"-\d\d+", "-1000", best.source.text) == RIGHT["python"]
    assert best.summaries[0] == "Removes `print(run)`."


def test_a_candidate_that_its_check_refutes_is_not_a_patch():
    found = repaired(with_wrong_operator("python"), "python", tests=[case(5)])
    assert [patch.source.text for patch in found.patches] == [RIGHT["python"]]


def test_nothing_is_a_patch_without_the_word_of_the_check():
    asked = []

    class RefusesTheFirst:
        def check(self, candidate):
            asked.append(candidate)
            return Checked(is_patch=len(asked) > 1, is_flawed=True)

    found = repaired(with_wrong_operator("python"), "python", verifier=RefusesTheFirst())
    assert found.patches == asked[1:]
    assert len(asked) == 2


def test_patches_on_different_lines_are_all_offered_and_those_on_one_line_are_not():
    wrong = RIGHT["python"].replace("print(best)", "answer = best + 1\nprint(answer)")
    first, second, third = (patch.source.text for patch in repaired(wrong, "python").patches)
    assert first == wrong.replace("best + 1", "best")
    assert second != third
    assert all("answer = best + 1\n" in other for other in (second, third))


def test_nothing_is_tried_after_the_deadline():
    found = repaired(with_wrong_operator("python"), "python", seconds=-1)
    assert (found.tried, found.exhausted) == (0, False)


def test_an_expression_too_deep_to_edit_is_not_reported_as_fully_tried():
    found = repaired("print(" + "1 + " * 2000 + "1)", "python")
    assert (found.patches, found.exhausted, found.obstacle) == ([], False, Obstacle.CANNOT_BUILD)


def test_a_program_that_clashes_with_the_probes_is_not_reported_as_fully_tried():
    found = repaired(with_wrong_operator("c").replace("int n,", "int oracle_pick, n,"), "c")
    assert (found.tried, found.exhausted, found.obstacle) == (0, False, Obstacle.CANNOT_BUILD)


def comparison_in(code):
    (choice,) = (one for one in code.statements if "run < best" in one["condition"].text)
    return choice, next(node for node in choice.walk() if node.text == "run < best")


@pytest.mark.slow
@pytest.mark.parametrize("language", RIGHT)
def test_one_build_holds_mutants_that_hang_pass_and_do_not_compile(language):
    with program(with_wrong_operator(language), language) as built:
        code = Code(built.source)
        choice, test = comparison_in(code)
        right = {test: "run > best"}
        hangs = {choice.operator: "while", test: "run == run"}
        whole_copy = {code.root: RIGHT[language]}
        edits = [Edit(0, one, "") for one in (right, hangs, whole_copy, {test: "unknown > 0"})]
        with closing(MutantRunner(built)) as runner:
            loaded, postponed = runner.load(code, edits)
            passed = runner.passes([(mutant, case(1, -5, 2)) for mutant in (None, *loaded)])
    is_compiled = language not in ("python", "javascript")
    assert passed == [False, True, False, True, False][: 4 if is_compiled else 5]
    assert postponed == []


def test_many_edits_with_one_unknown_name_cost_one_more_build_and_lose_no_other_edit():
    with program(with_wrong_operator("cpp"), "cpp") as built:
        code, builds = Code(built.source), []
        _, test = comparison_in(code)
        bad = [Edit(0, {test: f"max(run, {number}) > best"}, "") for number in range(20)]
        good = Edit(1, {test: "run > best"}, "")
        with closing(MutantRunner(built, lambda: builds.append(1))) as runner:
            assert runner.load(code, [*bad, good]) == ([good], [])
    assert len(builds) == 2


def test_a_name_that_is_not_yet_declared_costs_one_more_build_and_is_kept_where_it_is():
    with program("int main() { int p = 1 + 2, q = 3; return p + 4; }", "cpp") as built:
        code, builds = Code(built.source), []
        early, late = (node for node in code.nodes if node.text in ("1 + 2", "p + 4"))
        edits = [Edit(0, {node: f"q + {n}"}, "") for node in (early, late) for n in range(5)]
        with closing(MutantRunner(built, lambda: builds.append(1))) as runner:
            assert runner.load(code, edits) == (edits[5:], [])
    assert len(builds) == 2


def test_a_pointer_in_place_of_a_number_is_blamed_on_its_own_edit():
    with program("int a[3];\nint main() { int x = a[0] + 1; return x; }", "cpp") as built:
        code, builds = Code(built.source), []
        value = next(node for node in code.nodes if node.text == "a[0] + 1")
        edits = [Edit(0, {value: text}, "") for text in ("a[1] + 1", "a + 1", "a[2] + 1")]
        with closing(MutantRunner(built, lambda: builds.append(1))) as runner:
            assert runner.load(code, edits) == ([edits[0], edits[2]], [])
    assert len(builds) == 2


@pytest.mark.slow
def test_an_error_that_points_at_no_edit_postpones_edits_and_loses_only_its_own():
    with program(with_wrong_operator("c"), "c") as built:
        code = Code(built.source)
        _, test = comparison_in(code)
        texts = ["run > best", "({ extern int nowhere; nowhere; })", "run >= best", "run != best"]
        waiting, ran = [Edit(0, {test: text}, text) for text in texts], []
        with closing(MutantRunner(built)) as runner:
            while waiting:
                loaded, waiting = runner.load(code, waiting)
                ran += [edit.summary for edit in loaded]
    assert sorted(ran) == sorted(text for text in texts if "nowhere" not in text)


@pytest.mark.slow
def test_a_java_mutant_is_given_the_time_that_its_library_calls_take():
    slow = "try { Thread.sleep(700); } catch (Exception e) {}\n        int best"
    with program(with_wrong_operator("java").replace("int best", slow), "java") as built:
        code = Code(built.source)
        right = Edit(0, {comparison_in(code)[1]: "run > best"}, "")
        with closing(MutantRunner(built)) as runner:
            runner.load(code, [right])
            assert runner.passes([(right, replace(case(1, -5, 2), seconds=0.7))]) == [True]


def test_a_program_that_is_slow_to_start_and_then_crashes_is_repaired():
    right = "table = [n * n for n in range(150_000)]\n" + RIGHT["python"]
    with program(right.replace("print(best)", "print(bets)"), "python") as built:
        error = built.run(Job(case(1).input), 2).stderr
        symptom = Symptom(error=error, fault=Fault.UNKNOWN_NAME)
        evidence = Evidence(Failure(case(1), symptom), [case(2, -1)], [])

        class AcceptsAll:
            def check(self, candidate):
                return Checked(is_patch=True)

            recheck = check

        found = repair(built, evidence, AcceptsAll(), FakeClock(tick=0.01), seconds=600)
    assert found.patches[0].source.text == right


@pytest.mark.parametrize(
    ("wrong", "count", "line"),
    [
        (RIGHT["python"].replace("print(best)", "print(best * 3)"), 20, 8),
        (RIGHT["python"].replace("print(best)", "print(best * 3)"), 2, None),
        (with_wrong_operator("python"), 20, None),
    ],
    ids=["many failures", "too few", "edits of two lines are as likely"],
)
def test_with_no_patch_the_line_of_an_edit_that_corrects_the_known_failures_is_named(
    wrong, count, line
):
    class FindsAnotherFault:
        def check(self, candidate):
            return Checked(is_patch=False, failure=Failure(Test("0\n\n", "?".__eq__), Symptom()))

    tests = [case(number) for number in range(count)]
    found = repaired(wrong, "python", tests, FindsAnotherFault(), 0.3)
    assert (found.patches, found.suspect and found.suspect.line) == ([], line)
