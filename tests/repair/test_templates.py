"""The unused part of a pasted template is neither edited nor compiled with the mutants."""

import re

import pytest

from oracle.build.languages import language_named
from oracle.build.quirks import make_source
from oracle.repair.code import Code
from oracle.repair.rules import all_edits

PYTHON = """import atexit, sys
class Tree:
    def add(self): return helper()
def helper(): return 1
class Out:
    def write(self, text): sys.__stdout__.write(text)
    def flush(self): pass
    def spare(self): return 2
@atexit.register
def last(): print(3)
def by_name(): return (lambda: 4)()
sys.stdout = Out()
print(globals()["by_name"]())
"""
JAVA = """class Tree { int add() { return Main.helper(); } }
interface Step { int go(); }
class Counter implements java.util.function.IntSupplier { public int getAsInt() { return 3; } }
public class Main {
    static int helper() { return 1; }
    int spare() { return 2; }
    public static void main(String[] z) { Step step = () -> 4; new Counter(); }
}
"""


def code_of(language, text):
    return Code(make_source("solution", text, language_named(language)))


@pytest.mark.parametrize(("language", "text"), [("python", PYTHON), ("java", JAVA)])
def test_only_what_can_never_run_is_left_out(language, text):
    lean = code_of(language, text).lean_text({})
    gone = [line.strip() for line in text.splitlines() if line.strip() not in lean]
    assert all(any(name in line for name in ("Tree", "helper", "spare")) for line in gone)
    assert not any(name in lean for name in ("Tree", "helper", "spare"))


@pytest.mark.parametrize(("language", "text"), [("python", PYTHON), ("java", JAVA)])
def test_an_edit_keeps_the_definitions_that_it_needs(language, text):
    code = code_of(language, text)
    three = next(node for node in code.nodes if node.text == "3")
    lean = code.lean_text({three: "Tree().add()"})
    assert ("class Tree" in lean, lean.count("helper()"), "spare" in lean) == (True, 2, False)


def test_no_edit_uses_a_method_or_a_modulus_that_is_out_of_reach():
    text = """class Stack { void clear() {} static int rest(int a, int b) { return a % b; } }
    class Main { public static void main(String[] z) { int n = Stack.rest(7, 2); n += 1; } }"""
    in_main = [
        new
        for edit in all_edits(code_of("java", text))
        for node, new in edit.changes.items()
        if node.line == 2
    ]
    assert len(in_main) > 20
    assert not [new for new in in_main if re.search(r"clear|%=? b", new)]
