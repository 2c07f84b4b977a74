"""Each mistake's own correction is among the edits, written as the author would have written it."""

import pytest

from oracle.build.languages import language_named
from oracle.build.quirks import make_source
from oracle.repair.code import Code
from oracle.repair.edit_queue import EditQueue
from oracle.repair.symptoms import Fault, Hints, Symptom, fault_in

AROUND = {
    "python": "n, m = map(int, input().split())\na = list(map(int, input().split()))\n{}\n",
    "cpp": "#include <bits/stdc++.h>\nint n, m;\nint main() {{\n{}\n}}\n",
    "c": "int n, m;\nint main() {{\n{}\n}}\n",
    "java": "class Main {{ static int n, m; public static void main(String[] z) {{\n{}\n}}\n}}\n",
    "javascript": "let n = 1, m = 2, a = [];\n{}\n",
}
SLIPS = [
    ("python", "print(n < m)", "print(n <= m)"),
    ("python", "print(min(n, m))", "print(max(n, m))"),
    ("python", "print(a[n] - a[n])", "print(a[n] - a[m])"),
    ("python", "print(2*n)", "print(2*(n+1))"),
    ("python", "print(n + m % 7)", "print((n + m) % 7)"),
    ("python", "print(n // m)", "print((n + m - 1) // m)"),
    ("python", "print(a)", "print(*a)"),
    ("python", "print('YES')", "print('Yes')"),
    ("python", "best = 10**9", "best = 10**18"),
    ("python", "b = [[0] * m] * n", "b = [[0] * m for _ in range(n)]"),
    ("python", "if n:\n  m = 1\nif m:\n  n = 2", "if n:\n  m = 1\nelif m:\n  n = 2"),
    ("python", "print(a)  # look\nprint(n)", "print(n)"),
    ("python", "for x in a:\n\tn += x\n\tprint(n)", "for x in a:\n\tn += x\nprint(n)"),
    ("python", "if n:\n  n -= m  # melt", "if n:\n  n -= m  # melt\n  if n < 0:\n    n = 0"),
    ("python", "s = 0\nfor x in a:\n  s += x", "s = 0\nfor x in a:\n  s = 0\n  s += x"),
    ("python", "print(a[0])", "if not a:\n    print(0)\n    exit()\nprint(a[0])"),
    (
        "python",
        "def go(y, x):\n  q = [(y, x)]\n  a[n][m] = 1\ngo(0, 0)",
        "def go(y, x):\n  a[y][x] = 1\n  q = [(y, x)]\n  a[n][m] = 1\ngo(0, 0)",
    ),
    ("python", "x, y = input().split()", "x, y = map(int, input().split())"),
    ("python", "b = input().split()", "b = list(map(int, input().split()))"),
    ("python", "print(abs(n - m))", "print(-(n - m))"),
    ("python", "if n == m:\n  n = 5", "if n == m and n == 2:\n  n = 5"),
    ("python", "if a[n] != 2:\n  n = 5", "if a[n] != 2 and a[n] != 0:\n  n = 5"),
    ("python", "n += 1\n#m *= 7\nprint(m)", "n += 1\nm *= 7\n#m *= 7\nprint(m)"),
    ("java", "n++;\n// --m;\nn++;", "n++;\n--m;\n// --m;\nn++;"),
    ("java", "var sum = 0;", "long sum = 0;"),
    ("cpp", "auto sum = 0;", "long long sum = 0;"),
    ("java", "System.err.println(n);", "System.out.println(n);"),
    ("python", "k = input()", "k = int(input())"),
    ("python", "print(abs(n // 2))", "print(abs(n) // 2)"),
    ("python", "print(max(n, m) - 1)", "print(max(n, m - 1))"),
    ("python", "print(f'n = ({n + 1})')", "print(n + 1)"),
    ("python", "print(f'n m')", "print(n, m)"),
    ("python", "if n:\n  print('Yes')", "if n:\n  print('Yes')\nelse:\n  print(\"No\")"),
    (
        "java",
        "x = new PriorityQueue<>((p, q) -> p - q);",
        "x = new PriorityQueue<>((q, p) -> p - q);",
    ),
    ("java", "a.sort((p, q) -> p.x - q.x);", "a.sort((q, p) -> p.x - q.x);"),
    ("python", "q = deque((0, 0))", "q = deque([(0, 0)])"),
    ("python", "q = [n, m]", "q = [(n, m)]"),
    ("python", "a.append(n, m)", "a.append((n, m))"),
    ("python", "best = max(a)", "best = max(a)\nprint(best)"),
    ("python", "def main():\n  print(n)", "def main():\n  print(n)\nmain()"),
    ("python", "def f():\n  n += 1\nf()", "def f():\n  global n\n  n += 1\nf()"),
    ("python", "if n == 2 or n == 3:\n  m = 0", "if n == 2 or n == 3 or n == 4:\n  m = 0"),
    ("python", "b = range(n, 0, -1)", "b = range(n - 1, -1, -1)"),
    ("python", "b = [1, 2, 3]", "b = [2, 3]"),
    ("python", "MOD = 7\nn += m", "MOD = 7\nn += m\nn %= MOD"),
    ("python", "while a:\n  if n:\n    m = 1", "while a:\n  if n:\n    m = 1\n  else:\n    break"),
    (
        "python",
        "count = 0\ncuont = 1\ncuont += n\nprint(count)",
        "count = 0\ncount = 1\ncount += n\nprint(count)",
    ),
    (
        "python",
        "s = set()\nq = [(n, m)]\nfor y, x in q:\n  s.add((y, x))\n  q.append((x, y))",
        "s = set()\ns.add((n, m))\nq = [(n, m)]\n"
        "for y, x in q:\n  s.add((y, x))\n  q.append((x, y))",
    ),
    ("java", "System.out.println(Math.pow(n, m));", "System.out.println((long) Math.pow(n, m));"),
    (
        "java",
        "int[][] d = null;\nP s = null;\nq.add(s);\n{ d[s.y + 1][s.x] = 1;\nq.add(s); }",
        "int[][] d = null;\nP s = null;\nd[s.y][s.x] = 1;\nq.add(s);\n"
        "{ d[s.y + 1][s.x] = 1;\nq.add(s); }",
    ),
    ("cpp", "int a[100], b[100];", "int a[102], b[102];"),
    ("cpp", "bool seen[9][9];", "bool seen[9][9] = {};"),
    ("c", "int a[9];\nint b[9];", "int a[9] = {0};\nint b[9] = {0};"),
    ("cpp", "n = m - n;", "n = std::max(0, m - n);"),
    ("cpp", "std::cin >> n >> m;", "std::cin >> m >> n;"),
    ("cpp", "n = 1 << m;", "n = 1LL << m;"),
    ("cpp", "while (n) n--;", "while (n) { n = 0; n--; }"),
    (
        "cpp",
        "int y[] = {1,0,-1}, x[] = {0,1,0};\nfor (int d = 0; d < 3; d++) n += y[d];",
        "int y[] = {1,0,-1,0}, x[] = {0,1,0,-1};\nfor (int d = 0; d < 4; d++) n += y[d];",
    ),
    ("c", 'int s = n;\nprintf("%d%% %d", n, s);', 'long long s = n;\nprintf("%d%% %lld", n, s);'),
    ("c", 'float s;\nscanf("%f", &s);', 'double s;\nscanf("%lf", &s);'),
    ("c", 'int s = n;\nprintf("%d %d", n, s);', 'long long s = n;\nprintf("%d %lld", n, s);'),
    ("java", "int[] a = new int[n];", "long[] a = new long[n];"),
    ("java", "int k = in.nextInt();", "long k = in.nextLong();"),
    ("java", "long k = n * m;", "long k = (long) n * m;"),
    ("java", 'String s = "";\nif (s == "a") n++;', 'String s = "";\nif (s.equals("a")) n++;'),
    ("javascript", "while (m) if (n) n--\n", "while (m) if (n) { n--; break; }\n"),
    ("python", "n = (n << 1) % m", "n = ((n << 1) - 1) % m + 1"),
    ("python", "if n and 2**m:\n  n = 0", "if n & 2**m:\n  n = 0"),
    ("python", "n = n % m", "n = (n - 1) % m + 1"),
    ("python", "MOD = 7\nn = n // 2", "MOD = 7\nn = n * pow(2, -1, MOD) % MOD"),
    (
        "python",
        "def f(x):\n  return x\nn = f(m) + a[m]",
        "def f(x):\n  return x\nn = f(m) + a[f(m)]",
    ),
    ("python", "n = a[n] + 1", "n = a[a[n]] + 1"),
    ("java", "long s = n;\ndouble t = s / 2;", "double s = n;\ndouble t = s / 2;"),
    ("java", "String s = in.nextLine();", "String s = in.next();"),
    ("cpp", "while (n < 3, m < 3, n < m) n++;", "while (n < 3 && m < 3 && n < m) n++;"),
    ("cpp", "std::cin >> n;\nn += m;", "std::cin >> n;\nstd::cin >> m;\nn += m;"),
    ("javascript", "a.sort();", "a.sort((a, b) => a - b);"),
    ("javascript", "console.log(n / m);", "console.log(Math.floor(n / m));"),
]


def source_of(language, text):
    return make_source("solution", text, language_named(language))


def edits_of(language, text, **hints):
    """Return the summary of each edit by the program that it makes, cheapest first."""
    code = Code(source_of(language, text), Hints(usual_answers=("No", "Yes"), **hints))
    queue, found = EditQueue(code), []
    while edits := queue.take(100):
        found += [(edit.applied_to(code.root), edit.summary) for edit in edits]
    return found


def candidates(language, text, **hints):
    return [program for program, _ in edits_of(language, text, **hints)]


@pytest.mark.parametrize(("language", "wrong", "right"), SLIPS)
def test_a_slip_is_undone(language, wrong, right):
    around = AROUND[language].format
    assert around(right) in candidates(language, around(wrong))


def test_no_candidate_comes_twice_or_is_the_program():
    text = AROUND["python"].format("for x in a:\n  n += x + 1\nprint(n, n)")
    found = candidates("python", text)
    assert len(found) == len(set(found) - {text}) > 100


def test_small_failing_inputs_make_overflow_a_late_guess():
    text = AROUND["cpp"].format("int s = n < m;")
    wide, other = text.replace("int s", "long long s"), text.replace("n < m", "n > m")
    early, late = (candidates("cpp", text, fails_when_small=small) for small in (False, True))
    assert early.index(wide) < early.index(other)
    assert late.index(wide) > late.index(other)


@pytest.mark.parametrize(
    ("printed", "expected", "right"),
    [
        ("998244355", "2", "print(n % 998244353)"),
        ("1000000000", "-1", "print(-1 if n >= 1000000000 else n)"),
        ("inf", "-1", 'print(-1 if n >= float("inf") else n)'),
    ],
)
def test_the_output_shows_a_missing_modulus_or_a_printed_infinity(printed, expected, right):
    around, hints = AROUND["python"].format, {"symptom": Symptom(printed), "expected": expected}
    assert around(right) in candidates("python", around("print(n)"), **hints)
    assert around(right) not in candidates("python", around("print(n)"))


def test_a_string_is_respelt_as_the_failing_input_has_it():
    assert "x = 'AtCoder'" in candidates("python", "x = 'AtCorder'", failing_inputs="AtCoder\n")
    text = "print(input() == 'Atcoder')"
    assert candidates("python", text, failing_inputs="Atcoder Land\nAtCoder Land\n")[
        0
    ] == text.replace("coder", "Coder")


@pytest.mark.parametrize(
    ("language", "kind", "huge"),
    [("java", "long", "Long.MAX_VALUE"), ("cpp", "long long", "1000000000000000000LL")],
)
def test_a_wide_variable_gets_a_wide_infinity_first(language, kind, huge):
    text = AROUND[language].format(f"{kind} best = 999999999;")
    found = candidates(language, text, fails_when_small=False)
    assert next(one for one in found if "= 999999999;" not in one) == text.replace(
        "999999999", huge
    )


def test_a_function_that_nothing_calls_is_left_alone():
    text = "def unused(x):\n    return x + 7\nprint(1)\n"
    assert all("return x + 7" in one for one in candidates("python", text))


def test_one_mistake_is_undone_at_every_place_and_the_summary_says_so():
    loops = "for (int i = 0; i {0} n; i++)\nfor (int j = 0; j {0} m; j++)\nif (i <= j) n--;"
    wrong, right = (AROUND["cpp"].format(loops.format(sign)) for sign in ("<=", "<"))
    summary = dict(edits_of("cpp", wrong))[right]
    assert summary == "Uses `<` in place of `<=`. The same change is made in 2 places."


def test_a_name_in_the_same_role_comes_before_an_unrelated_one():
    text = AROUND["python"].format(
        "total = 0\nfor i in range(n):\n  for j in range(m):\n    total += a[j]\n    print(a[{}])"
    )
    found = candidates("python", text.format("i"))
    assert found.index(text.format("j")) < found.index(text.format("total"))


@pytest.mark.parametrize(
    ("wrong", "error", "right"),
    [
        (
            "seen = [0]\nprint(sen[0])\nsen[0] = 1",
            "NameError: name 'sen' is not defined",
            "seen = [0]\nprint(seen[0])\nseen[0] = 1",
        ),
        (
            "a = []\na.apend(1)",
            "AttributeError: 'list' object has no attribute 'apend'. Did you mean: 'append'?",
            "a = []\na.append(1)",
        ),
        (
            "q = deque()",
            "NameError: name 'deque' is not defined",
            "from collections import deque\nq = deque()",
        ),
        (
            "q = deque((0, 0))\ny, x = q.pop()",
            "TypeError: cannot unpack non-iterable int object",
            "q = deque([(0, 0)])\ny, x = q.pop()",
        ),
    ],
)
def test_the_message_of_a_crash_puts_its_correction_first(wrong, error, right):
    symptom = Symptom(error=error, fault=fault_in(error))
    assert candidates("python", wrong, symptom=symptom)[0] == right


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        ("java.lang.ArrayIndexOutOfBoundsException: Index 5", Fault.BAD_INDEX),
        ("IndexError: pop from empty list", Fault.EMPTY_OR_ZERO),
        ("signed integer overflow: 7 * 9 cannot be represented", Fault.OVERFLOW),
        ("load of value 254, which is not a valid value for type 'bool'", Fault.UNINITIALISED),
        ("", None),
    ],
)
def test_a_fault_is_recognised_from_its_message(message, fault):
    assert fault_in(message) is fault


def test_a_printed_constant_is_corrected_from_the_right_output():
    text = "print({'a': 3458, 'b': 17}[input()])"
    found = candidates("python", text, symptom=Symptom(output="3458\n"), expected="3858\n")
    assert found[0] == text.replace("3458", "3858")


@pytest.mark.parametrize(
    ("wrong", "reference", "right"),
    [
        ("print(n % 998244353)", "print(p % 1000000009)", "print(n % 1000000009)"),
        ("print((n - 1) * m)", "print((p + q - 3) * q)", "print((n + m - 3) * m)"),
        (
            "t = n * m + 5\nprint(t)",
            "s = p * q + 5\ns ^= q\nprint(s)",
            "t = n * m + 5\nt ^= m\nprint(t)",
        ),
    ],
)
def test_the_reference_lends_what_no_rule_would_think_of(wrong, reference, right):
    around = AROUND["python"].format
    lender = source_of("python", f"p, q = map(int, input().split())\n{reference}\n")
    assert around(right) in candidates("python", around(wrong), references=(lender,))
    assert around(right) not in candidates("python", around(wrong))


def test_an_edit_calls_only_what_the_headers_declare():
    text = "#include <cstdio>\nint n, m;\nint main() { n = m - n; }"
    assert not any("max(" in one for one in candidates("cpp", text))


def test_no_edit_widens_a_sum_only_to_cut_it_down_when_it_is_stored():
    text = AROUND["c"].format("int k = 1;\nint s = k / 3 * 7;")
    widened = [one for one in candidates("c", text) if "long long k" in one or "long)k" in one]
    assert widened
    assert all("long long s" in one for one in widened)


@pytest.mark.parametrize(
    ("language", "wrong", "output", "expected", "right"),
    [
        ("python", "print(f(n))", "[1, 2]", "1 2", "print(*f(n))"),
        ("python", "print(f(n))", "[1, 2]", "2", "print(f(n)[m])"),
        ("java", "System.out.println(b);", "[3]", "3", "System.out.println(b.get(0));"),
        ("python", "print(n % 100)", "7", "07", "print(str(n % 100).zfill(2))"),
        ("python", "print(f(n) + 'san')", "Tomsan", "Tom san", "print(f(n) + ' san')"),
        ("python", "print('AGC00' + f(n))", "AGC0012", "AGC012", "print('AGC0' + f(n))"),
        ("java", "System.out.print(n);", "12", "1 2", 'System.out.print(n + " ");'),
    ],
)
def test_a_value_that_is_only_written_wrongly_is_corrected_early(
    language, wrong, output, expected, right
):
    around = AROUND[language].format
    hints = {"symptom": Symptom(output=f"{output}\n"), "expected": f"{expected}\n"}
    assert around(right) in candidates(language, around(wrong), **hints)[:15]
