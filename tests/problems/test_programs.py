"""The problem here: a count, then that many numbers from 0 to 99; print the largest."""

import shutil
from pathlib import Path

import pytest
from support import check, ids, left_out, needs, oracle, reports, run_cli

from oracle.problems.folder import folder_parts
from oracle.verdicts import Verdict

RIGHT = "input(); print(max(map(int, input().split())))"
WRONG = "input(); print(max(input().split()))"
GENERATOR = """import random, sys
random.seed(sys.argv[1]); n = random.randint(5, 30)
print(n); print(*(random.randint(0, 99) for _ in range(n)))"""
VALIDATOR = """#include "testlib.h"
int main() {
    int n, v;
    if (scanf("%d", &n) != 1 || n < 1) return refuse("no count");
    while (n--) if (scanf("%d", &v) != 1 || v < 0 || v > 99) return refuse("bad number");
    return scanf("%d", &v) == 1 ? refuse("too many") : 0;
}"""
# Stands in for the real header, to show that the folder's own is the one that is found.
HEADER = "#include <cstdio>\nint refuse(const char *why) { fputs(why, stderr); return 3; }"
CHECKER = """#include <fstream>
int main(int, char **files) {
    double theirs = -9, ours;
    std::ifstream(files[2]) >> theirs, std::ifstream(files[3]) >> ours;
    std::ifstream raw(files[2]);
    for (char c; raw.get(c);) if (c == ' ') return 2;
    return theirs != ours;
}"""


@pytest.fixture
def own(write):
    def own(solution, reference=RIGHT, generator=GENERATOR, validator=None, **options):
        if validator:
            needs("cpp")
            write("testlib.h", HEADER)
            options["validator"] = write("v.cpp", validator)
        helpers = {"reference": write("brute.py", reference), "generator": write("g.py", generator)}
        return check(write("a.py", solution), **{"cases": 60, **helpers, **options})

    return own


@pytest.fixture
def folder(write):
    needs("cpp")
    write("clone/third_party/testlib/testlib.h", HEADER)
    files = {
        "metadata.yaml": "timeLimitMs: 500\nmemoryLimitMb: 64\ncodes:\n  correct_old.cpp: cpp14",
        "correct_main.py": RIGHT,
        "generator_random.py": GENERATOR,
        "singlegen_large.py": "print(9999); print(*[7] * 9998, 99)",
        "sample_1.in": "2\r\n1 2",
        "sample_1.out": "2",
        "testcase_illegal.txt": "1\n100\n",
        "validator.cpp": VALIDATOR,
    }
    for name, text in files.items():
        write(f"clone/testcase/boj/9999/{name}", text)
    return Path("clone/testcase/boj/9999")


def test_a_pass_says_whose_word_it_rests_on(own):
    report = own(RIGHT)
    assert (report.verdict, report.cases) == (Verdict.AC, 60)
    assert (report.problem, report.authority) == ("unnamed", "Expected output from brute.py.")


def test_with_a_validator_it_shrinks_and_keeps_the_unshrunk_input(own):
    found = own(WRONG, validator=VALIDATOR).counterexample
    assert found.input == "2\n10 2\n" or found.input == "2\n2 10\n"
    assert not found.smallest
    assert len(Path(found.unshrunk_path).read_text().split()) > 5


def test_without_one_it_invents_nothing(own):
    report = own(WRONG)
    assert report.counterexample.input[:2] in ("5\n", "6\n")  # The generator's least is 5.
    assert left_out(report) == ["no-validator"]


def test_a_generator_may_ignore_its_seed(own):
    assert own(RIGHT, generator=GENERATOR.replace("random.seed(sys.argv[1]); ", "")).cases == 60


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (
            {"reference": "1 / 0"},
            "the reference brute.py crashed with ZeroDivisionError on this input",
        ),
        ({"reference": "(("}, "the reference brute.py does not compile"),
        ({"reference": "import os; print(os.getpid())"}, "brute.py disagrees with itself"),
        ({"reference": "import threading; threading.Thread(target=abs).start()"}, "in a thread"),
        ({"generator": "1 / 0"}, "the generator g.py crashed with ZeroDivisionError with the seed"),
        ({"generator": "pass"}, "printed nothing"),
        ({"generator": "print(1); print(5)"}, "g.py prints the same input whatever its seed"),
        ({"generator": "print(1, 100)", "validator": VALIDATOR}, "v.cpp refuses it: bad number"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_helpers_fault_is_never_the_solutions(own, fault, message):
    report = own(RIGHT, **fault)
    assert report.verdict is Verdict.ERROR
    assert message in report.message


@pytest.mark.slow
def test_a_folder_supplies_everything(folder, write):
    report = check(write("a.py", RIGHT), problem=str(folder), cases=20)
    assert report.tried == {"sample": 1, "generated": 20, "extreme": 1}
    assert (report.verdict, report.skipped_inputs) == (Verdict.AC, 1)
    hog = check(write("b.py", f"x = b'x' * (170 << 20)\n{RIGHT}"), problem=str(folder))
    assert (hog.verdict, "160 MB" in hog.message) == (Verdict.MLE, True)


def test_a_files_name_finds_it_in_the_clone_and_the_replay_works(folder, write, configure):
    configure(f'testcase_ac = "{Path("clone").absolute()}"')
    (report,) = reports(run_cli("check", write("9999.py", WRONG), "--json"))
    assert (report["verdict"], report["problem"], report["problem_chosen_by"]) == (
        "WA",
        "9999",
        "path",
    )
    assert run_cli(*report["counterexample"]["replay"].split()[1:]).returncode == 1


def test_a_built_in_problem_wins_over_a_folder(folder, write, monkeypatch):
    shutil.copytree(folder, folder.with_name("2636"))
    monkeypatch.setenv("ORACLE_TESTCASE_AC", "clone")
    report = check(write("2636.py", RIGHT))
    assert (report.problem, report.authority) == ("cheese", None)


def test_the_folders_references_must_agree(folder, write):
    write(folder / "correct_other.py", WRONG)
    for solution in (RIGHT, WRONG):
        report = check(write("a.py", solution), problem=str(folder))
        assert report.verdict is Verdict.ERROR
        assert "correct_other.py disagrees with" in report.message


def test_a_reference_must_agree_with_the_answer_files(folder, write):
    write(folder / "sample_1.out", "3")
    assert "disagrees with" in check(write("a.py", RIGHT), problem=str(folder)).message


def test_a_checker_accepts_other_right_answers(folder, write):
    write(folder / "checker.cpp", CHECKER)
    as_float = write("a.py", "input(); print(max(map(float, input().split())), '')")
    assert check(as_float, problem=str(folder), cases=20).verdict is Verdict.AC
    assert check(write("b.py", WRONG), problem=str(folder)).verdict is Verdict.WA


@pytest.mark.parametrize(
    ("name", "standard"), [("correct_old.cpp", 201402), ("correct_new.cpp", 202100)]
)
def test_a_folders_program_is_built_to_its_standard(folder, write, name, standard):
    source = f"""#include <cstdio>
        static_assert(__cplusplus / 1000 == {standard} / 1000, "");
        int main() {{ int v, top = 0; scanf("%*d");
            while (scanf("%d", &v) == 1) top = v > top ? v : top;
            printf("%d", top); }}"""
    report = check(write(folder / name, source), problem=str(folder), cases=20)
    assert (report.verdict, ids(report.warnings)) == (Verdict.AC, [])


def test_a_reference_gets_its_input_file(own):
    opens = "import os, sys\nif not os.path.exists('input.txt'): print(0); exit()\n"
    assert own(RIGHT, reference=opens + RIGHT).verdict is Verdict.AC


def test_an_input_remembered_from_another_generator_is_not_used(own):
    assert own(WRONG).verdict is Verdict.WA
    assert own(WRONG, generator=GENERATOR.replace("99", "9")).verdict is Verdict.AC


def test_a_replay_gets_the_input_exactly(own):
    fussy = "input(); print(max(map(int, input().split(' '))))"
    found = own(fussy, generator=GENERATOR[:-1] + ", '')").counterexample
    assert own(fussy, input=Path(found.path)).verdict is Verdict.RE


@pytest.mark.slow
def test_shrinking_passes_over_inputs_that_hang_the_reference(own):
    hangs = "n = int(input())\nwhile n < 4: pass\nprint(max(map(int, input().split())))"
    assert own(WRONG, reference=hangs, validator=VALIDATOR).counterexample.input.startswith("4\n")


def test_a_second_reference_that_fails_on_a_shrunk_input_loses_no_failure(folder, write):
    for name in ("sample_1.in", "sample_1.out"):
        (folder / name).unlink()
    write(folder / "correct_other.py", RIGHT.replace("input();", "assert int(input()) > 4;"))
    assert check(write("a.py", WRONG), problem=str(folder)).verdict is Verdict.WA


def test_a_validator_that_refuses_everything_is_quoted(write):
    write("tests/a.in", "1\n1\n")
    helpers = {"reference": write("brute.py", RIGHT), "validator": write("v.py", "typo")}
    assert "NameError" in check(write("a.py", RIGHT), tests=Path("tests"), **helpers).message


def test_fuzz_takes_a_folder_with_fewer_inputs_than_workers(write):
    write("one/correct.py", RIGHT)
    write("one/sample_1.in", "1\n1\n")
    (report,) = reports(oracle("fuzz", write("a.py", RIGHT), "-p", "one", "-n", 2, "--json"))
    assert (report["verdict"], report["cases"]) == ("UNCHECKED", 1)


@pytest.fixture
def plain(write):
    write("p/correct_main.py", RIGHT)
    write("p/sample_1.in", "2\n1 2\n")
    write("p/sample_1.out", "2\n")
    return Path("p")


@pytest.mark.parametrize("unusable", ["((", "import no_such_module"])
def test_a_reference_that_cannot_run_is_passed_over(plain, write, unusable):
    write(plain / "correct_a.py", unusable)
    report = check(write("a.py", RIGHT), problem="p")
    assert (report.verdict, left_out(report)) == (Verdict.UNCHECKED, ["reference-passed-over"])
    assert "correct_a.py" in report.left_out[0].message
    assert report.authority == "Expected output from correct_main.py."


def test_so_are_a_validator_and_a_generator_that_need_a_missing_library(plain, write):
    needs("cpp")
    for name in ("validator.cpp", "generator_a.cpp"):
        write(plain / name, "#include <no/such/library.hpp>\nint main() {}")
    report = check(write("a.py", RIGHT), problem="p")
    assert report.verdict is Verdict.UNCHECKED  # Only the sample is left to run.
    assert left_out(report) == ["validator-passed-over", "generator-passed-over"]
    refused = run_cli("validate", "p", stdin="1\n1\n")
    assert (refused.returncode, "no/such/library" in refused.stderr) == (2, True)


def test_a_singlegens_answer_file_is_read(plain, write):
    write(plain / "singlegen_1.py", "print(1); print(5)")
    write(plain / "singlegen_1.py.out", "6")
    assert "singlegen_1.py.out" in check(write("a.py", RIGHT), problem="p").message


def test_a_folder_allows_256_mb_by_default(plain):
    assert folder_parts(plain).limits.memory_mb == 256


def test_a_checker_may_be_in_python(plain, write):
    write(plain / "checker.py", "import sys; exit(float(open(sys.argv[2]).read()) != 2)")
    assert check(write("a.py", "print(2.0)"), problem="p").verdict is Verdict.UNCHECKED
    assert check(write("b.py", "print(2.5)"), problem="p").verdict is Verdict.WA


def test_a_reference_that_prints_nothing_passes_no_one(own):
    report = own("def f(): return 1", reference="def f(): return 2")
    assert (report.verdict, "FUNCTION" in report.message) == (Verdict.ERROR, True)


def test_nor_does_it_accuse_a_solution_that_prints(own):
    report = own(RIGHT, reference="def f(): return 2")
    assert (report.verdict, "printed nothing for any input" in report.message) == ("ERROR", True)


def test_but_one_empty_answer_may_be_right(own):
    above = "input(); print(*[v for v in map(int, input().split()) if v > 90]{})"
    found = own(above.format(" or [0]"), reference=above.format("")).counterexample
    assert (found.expected, found.actual) == ("\n", "0\n")


@pytest.mark.parametrize("references", [(RIGHT, WRONG), (WRONG, RIGHT)])
def test_two_references_must_agree(write, references):
    words = ["check", write("a.py", references[1]), "--generator", write("g.py", GENERATOR)]
    for name, text in zip(("one.py", "other.py"), references, strict=True):
        words += ["--reference", write(name, text)]
    result = run_cli(*words, "--seed", 1, "--cases", 200, "-j", 1)
    assert (result.returncode, "disagrees with" in result.stderr) == (2, True)


WITH_PARAMS = """#include "testlib.h"
#include "params.h"
int main() { registerValidation(); inf.readInt(1, MOST); inf.readEoln(); inf.readEof(); }"""


def test_a_testlib_validator_needs_no_generator_and_its_missing_header_is_named(write):
    needs("cpp")
    helpers = {
        "reference": write("r.py", "print(input())"),
        "validator": write("v.cpp", WITH_PARAMS),
    }
    wrong = write("a.py", "print(input().replace('7', '1'))")
    assert "params.h" in check(wrong, **helpers).message.splitlines()[1]
    write("params.h", "const int MOST = 100;")
    assert check(wrong, **helpers).counterexample.input == "7\n"
