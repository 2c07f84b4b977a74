"""Where a language has two commands, a failure needs both, and one of them makes a warning."""

import pytest
from support import ids, program

from oracle.build.judges import BOJ, NO_JUDGE, PROGRAMMERS
from oracle.run.outcome import Job
from oracle.verdicts import Verdict

JAVA = """class Main { public static void main(String[] a) {
    System.out.println(new byte[Integer.parseInt(a[0]) << 20].length >> 20); } }"""
NODE = "console.log(Buffer.alloc(process.argv[2] << 20, 1).length >> 20)"
DIVE = "const dive = (n) => n && 1 + dive(n - 1); console.log(dive(+process.argv[2]))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "limit", "taken", "fault", "objector"),
    [
        ("java", 272, 20, None, ""),
        ("java", 272, 195, None, "testcase.ac"),
        ("java", 24, 1, None, "BOJ"),
        ("java", 272, 300, Verdict.MLE, ""),
        ("javascript", 256, 20, None, ""),
        ("javascript", 8, 1, None, "BOJ"),
        ("javascript", 64, 300, Verdict.MLE, ""),
    ],
)
def test_memory(language, limit, taken, fault, objector):
    source = JAVA if language == "java" else NODE
    with program(source, language, memory_mb=limit, judge=BOJ) as built:
        outcomes = [built.run(Job(args=(str(taken),)), 9, fresh=way) for way in (True, False, True)]
    assert [ran.fault for ran in outcomes[::2]] == [fault, fault]
    assert fault or {ran.stdout for ran in outcomes} == {f"{taken}\n"}
    assert ids(built.notes) == (["memory"] if objector else [])
    assert all(objector in note.message for note in built.notes)


@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "warm"])
@pytest.mark.parametrize(
    ("judge", "depth", "fault", "warnings"),
    [
        (PROGRAMMERS, 2000, None, []),
        (PROGRAMMERS, 90_000, None, ["stack-size"]),
        (PROGRAMMERS, -1, Verdict.RE, []),
        (BOJ, 90_000, None, []),
        (NO_JUDGE, 90_000, None, []),
    ],
)
def test_nodes_stack(judge, depth, fault, warnings, fresh):
    with program(DIVE, "javascript", judge=judge) as built:
        outcomes = built.run_all([Job(args=(str(depth),))] * 2, 9, fresh=fresh)
    assert [ran.fault for ran in outcomes] == [fault, fault]
    assert ids(built.notes) == warnings


def test_memory_is_warned_of_under_either_command():
    with program("try {} catch {}", "javascript", memory_mb=8, judge=PROGRAMMERS) as built:
        assert built.run(Job(), 9).fault is None
    assert ids(built.notes) == ["memory"]


def test_an_overflow_that_would_be_caught_is_no_wrong_answer():
    with program(f"try {{ {DIVE} }} catch {{}}", "javascript", judge=PROGRAMMERS) as built:
        assert built.run(Job(args=("90000",)), 9).stdout == "90000\n"


def test_java_that_is_too_large_for_boj_and_too_deep_for_testcase_ac_fails():
    source = """class Main { static int dive(int n) { return n == 0 ? 0 : 1 + dive(n - 1); }
        public static void main(String[] a) { System.out.println(dive(Integer.parseInt(a[0])));
    } }"""
    with program(source, "java", memory_mb=24, judge=BOJ) as built:
        assert built.run(Job(args=("1",)), 9).stdout == "1\n"  # The JVM alone is over BOJ's limit.
        assert built.run(Job(args=("200000",)), 9).fault is Verdict.RE  # Now both refuse it.
