"""`check` says so when an overflow explains a wrong answer, on any problem."""

import pytest
from support import check, ids, needs

SQUARES = "def read(r): return r.int(1, 10**6)\ndef solve(n): return n * n {}"
JAVA = """import java.util.*;
public class Main {{
    public static void main(String[] args) {{
        int n = new Scanner(System.in).nextInt();
        char letter = 'a' + 1;
        List<Integer> boxed = List.of(n + letter - letter);
        String text = "" + boxed.get(0) + 1.5f * 2;
        text += n;
        int hash = 1 << 30;
        hash = hash * 31 + text.length();
        {}
    }}
}}
"""


def diagnosis(write, name, text, modulus=""):
    problem = write("p.py", SQUARES.format(modulus))
    return check(write(name, text), problem=str(problem), cases=20).diagnosis


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "operation"),
    [
        ("System.out.println(n * n % 1000);", "46341 * 46341"),
        ("int total = n; total *= n; System.out.println(total % 1000);", "46341 * 46341"),
        ("int sum = 0; sum += (long) n * n; System.out.println(sum % 1000);", "0 + 2147488281"),
    ],
)
def test_java_names_the_operation_and_not_a_hash_that_always_overflows(write, line, operation):
    needs("java")
    (note,) = diagnosis(write, "Main.java", JAVA.format(line), "% 1000")
    assert (note.id, note.line) == ("overflow", 11)
    assert f"{operation} is too large for int" in note.message


def test_another_mistake_on_large_numbers_is_not_called_an_overflow(write):
    needs("java")
    text = JAVA.format("System.out.println(n < 50000 ? (long) n * n : 7);")
    assert diagnosis(write, "Main.java", text) == ()


def test_any_language_shows_it_by_an_output_that_has_wrapped_round(write):
    needs("javascript")
    text = 'const n = +require("fs").readFileSync(0, "utf8");\nconsole.log((n * n) | 0);'
    (note,) = diagnosis(write, "sol.js", text)
    assert "2147488281 does not fit in a 32-bit integer" in note.message


def test_c_has_it_from_the_sanitizers(write):
    needs("c")
    text = '#include <stdio.h>\nint main() { int n; scanf("%d", &n);\nprintf("%d", n * n); }'
    found = diagnosis(write, "sol.c", text)
    assert (ids(found), found[0].line) == (["sanitizer"], 3)
