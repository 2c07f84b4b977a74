"""LeetCode's linked lists, trees and classes, in each language that has a harness."""

import json
from pathlib import Path

import pytest
from support import EXAMPLES, check, example, ids, needs

from oracle.build.calls.caller import Entry
from oracle.build.functions import with_caller
from oracle.build.judges import LEETCODE
from oracle.build.languages import language_of
from oracle.build.quirks import make_source
from oracle.errors import OracleError
from oracle.report.trees import drawing_of
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits, Verdict


def results(name, text, entry, *inputs):
    """Run a solution on inputs that are given as what `read` would return."""
    needs(language_of(Path(name)).name)
    source = make_source(name, text, language_of(Path(name), LEETCODE))
    with Program(with_caller(source, entry, json.loads, inputs), Limits(9, 512)) as built:
        outcomes = built.run_all([Job(json.dumps(one)) for one in inputs], 9)
    assert [one.stderr for one in outcomes if one.fault] == []
    return [one.stdout.strip() for one in outcomes]


#: `f` hangs the list's values to the right of the node `p`. A list that starts with 0 makes it link
#: the node to the root instead.
GRAFTERS = {
    "a.py": """class Solution:
    def f(self, root: Optional[TreeNode], head: 'ListNode', p: 'TreeNode') -> List[TreeNode]:
        if head and head.val == 0:
            p.right, head = root, None
        while head:
            p.right = TreeNode(head.val)
            p, head = p.right, head.next
        return [root, None]
""",
    "a.js": """/**
 * @param {TreeNode} root
 * @param {ListNode} head
 * @param {TreeNode} p
 * @return {TreeNode[]}
 */
var f = function(root, head, p) {
    if (head && head.val === 0) p.right = root;
    else for (; head; head = head.next) p = p.right = new TreeNode(head.val);
    return [root, null];
};
""",
    "a.java": """class Solution {
    public List<TreeNode> f(TreeNode root, ListNode head, TreeNode p) {
        if (head != null && head.val == 0) p.right = root;
        else for (; head != null; head = head.next) p = p.right = new TreeNode(head.val);
        return Arrays.asList(root, null);
    }
}
""",
    "a.cpp": """struct ListNode { int val; ListNode *next; ListNode(int x) : val(x) {} };
class Solution {
public:
    vector<TreeNode*> f(TreeNode* root, ListNode *head, TreeNode* p) {
        if (head && head->val == 0) p->right = root;
        else for (; head; head = head->next) p = p->right = new TreeNode(head->val);
        return {root, nullptr};
    }
};
""",
}


@pytest.mark.parametrize("name", GRAFTERS)
def test_nodes_go_in_and_come_out_as_lists(name):
    tree = [1, None, -2, 3]
    inputs = [tree, [7, 8], 3], [[], [], 0], [tree, [0], 1]
    assert results(name, GRAFTERS[name], Entry("f"), *inputs) == [
        "[[1, null, -2, 3, null, null, 7, null, 8], []]",
        "[[], []]",
        "(a cycle through the node 1)",
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return head.next", ["[2]", "[]"]),
        ("head.val = 0; head.next = None", ["[0]", "[0]"]),
        ("head.next = head; return head", ["(a cycle through the node 1)"] * 2),
    ],
)
def test_a_list_with_no_declared_type_is_known_by_its_name(body, expected):
    text = f"def f(head):\n    {body}\n"
    assert results("a.py", text, Entry("f"), [[1, 2]], [[1]]) == expected


def test_a_subtree_may_be_shared():
    text = "def f(root: TreeNode) -> TreeNode:\n    return TreeNode(0, root, root)\n"
    assert results("a.py", text, Entry("f"), [[1, 2]]) == ["[0, 1, 1, 2, null, 2]"]


#: `add` returns something in the languages that allow it, although it is declared not to.
LOGS = {
    "a.py": """class Log:
    def __init__(self, words: List[str]):
        self.words = words
    def add(self, word: str, times: int) -> None:
        self.words += [word] * times
        return 5
    def all(self) -> List[str]:
        print("debug")
        return self.words
""",
    "a.js": """var Log = function(words) { this.words = words; };
/** @return {void} */
Log.prototype.add = function(word, times) { return this.words.push(...Array(times).fill(word)); };
Log.prototype.all = function() { console.log("debug"); return this.words; };
""",
    "b.js": """class Log {
    constructor(words) { this.words = words; }
    add(word, times) { this.words.push(...Array(times).fill(word)); }
    all() { return this.words; }
}
""",
    "a.java": """class Log {
    List<String> words;
    public Log(String[] words) { this.words = new ArrayList<>(List.of(words)); }
    private void add(String word) { words.add(word); }
    public void add(String word, int times) { while (times-- > 0) add(word); }
    public List<String> all() { System.out.println("debug"); return words; }
}
""",
    "a.cpp": """class Log {
    vector<string> words;
    void add(string word) { words.push_back(word); }
public:
    Log(vector<string>& words) : words(words) {}
    void add(const string& word, int times) { while (times--) add(word); }
    vector<string> all() { cout << "debug" << endl; return words; }
};
""",
}


@pytest.mark.parametrize("name", LOGS)
def test_a_class_gets_its_calls_in_order(name):
    calls = [["Log", ["a b"]], ["all"], ["add", "", 2], ["all"]]
    assert results(name, LOGS[name], Entry("Log", is_class=True), [calls]) == [
        '[null, ["a b"], null, ["a b", "", ""]]'
    ]


@pytest.mark.parametrize(
    ("calls", "error"),
    [
        ([["Log", []], ["clear"]], "defines no function clear"),
        ([["Log", []], ["add", "a"]], "signature does not fit"),
        ([["all"]], "must be a list of calls"),
    ],
)
def test_calls_that_do_not_fit_the_class_are_an_error(calls, error):
    with pytest.raises(OracleError, match=error):
        results("a.py", LOGS["a.py"], Entry("Log", is_class=True), [calls])


TRUNCATORS = {
    "a.py": "def f(nums, k):\n    nums[0] = 9\n    return k\n",
    "a.js": "function f(nums, k) { nums[0] = 9; return k; }\n",
    "a.java": "class Solution { int f(int[] nums, int k) { nums[0] = 9; return k; } }\n",
    "a.cpp": "int f(vector<int>& nums, int k) { nums[0] = 9; return k; }\n",
}


@pytest.mark.parametrize("name", TRUNCATORS)
def test_a_length_that_is_returned_cuts_the_first_argument(name):
    entry = Entry("f", returns_length=True)
    found = results(name, TRUNCATORS[name], entry, [[1, 2, 3], 2], [[1], 2])
    assert found == ["[9, 2]", "(the length 2, for 1 items)"]


def test_a_tree_shrinks_to_three_nodes_and_is_drawn():
    problem = str(EXAMPLES / "search-tree")
    report = check(example("search-tree/wrong/only-the-children.py"), problem=problem)
    assert report.verdict is Verdict.WA
    assert report.counterexample.input.startswith("3\n")
    assert len(report.counterexample.drawing.splitlines()) == 4


def test_a_drawing_gives_each_node_a_column():
    lines = drawing_of({"root": [40, 1, -500, None, 2], "empty": []}).splitlines()
    assert lines == ["root:", "  ┌───40───┐", "  1─┐    -500", "    2"]


def test_calls_shrink_and_the_first_wrong_one_is_named():
    problem = str(EXAMPLES / "min-stack")
    report = check(example("min-stack/wrong/forgets-repeats.py"), problem=problem)
    assert report.counterexample.call.startswith('["MinStack","push","push","push","pop","least"]')
    assert ids(report.diagnosis) == ["wrong-call"]
    assert report.diagnosis[0].message.startswith("Call 6, `least()`")


def test_what_a_call_returns_is_ignored_where_nothing_is_expected(tmp_path):
    solution = tmp_path / "stack.py"
    solution.write_text(
        "class MinStack(list):\n"
        "    def push(self, value): self.append(value)\n"
        "    def least(self): return min(self)\n"
    )
    saved = tmp_path / "calls.in"
    saved.write_text("4\npush 1\npush 2\npop\nleast\n")
    report = check(solution, problem=str(EXAMPLES / "min-stack"), input=saved)
    assert report.verdict is Verdict.AC


def prepared(name, text, entry, example):
    source = make_source(name, text, language_of(Path(name), LEETCODE))
    return with_caller(source, entry, json.loads, [example]).caller


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.cpp",
            "struct Solution { int f(ListNode* h) { return h->val; }\n"
            "int f(vector<int>& v) { return 0; } };",
        ),
        (
            "a.java",
            "class Solution { public int f(ListNode h) { return h.val; }\n"
            "public int f(List<Integer> v) { return 0; } }",
        ),
        (
            "a.java",
            "class Solution { int f(final java.util.List<Integer> v) { return v.get(0); }\n"
            "private int f(ListNode h) { return 0; } public int f(String s) { return 0; } }",
        ),
    ],
)
def test_an_overloaded_helper_is_not_called_in_place_of_the_function(name, text):
    assert results(name, text, Entry("f"), [[7]]) == ["7"]


@pytest.mark.parametrize(
    "members",
    [
        "int f(vector<int> v) { return 0; } int f(deque<int> v) { return 1; }",
        "int f(vector<int> v) { return f(new ListNode(v[0])); } int f(ListNode* h) { return 1; }",
    ],
)
def test_overloads_that_cannot_be_told_apart_are_an_error(members):
    with pytest.raises(OracleError, match="cannot tell whether"):
        prepared("a.cpp", f"struct Solution {{ {members} }};", Entry("f"), [[7]])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.cpp",
            "class Box { int n; void put(long x) { n = 0; } public: void put(TreeNode* t) {}\n"
            "void put(int x) { n = x; } int get() { return n; } };",
        ),
        (
            "a.cpp",
            "class Box { int n; void put(long); public: Box(); void put(int, int more = 0);\n"
            "int get(void) const; };\nBox::Box() {}\nvoid Box::put(long) {}\n"
            "void Box::put(int x, int more) { n = x; }\nint Box::get() const { return n; }",
        ),
        (
            "a.java",
            "class Box { int n; public void put(String x) {} public void put(int x) { n = x; }\n"
            "public void put(char x) {} int get() { return n; } }",
        ),
    ],
)
def test_the_methods_of_a_class_are_found_among_overloads_and_declarations(name, text):
    calls = [["Box"], ["put", 7], ["get"]]
    assert results(name, text, Entry("Box", is_class=True), [calls]) == ["[null, null, 7]"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.py", "def f(a) -> None: return a[::-1]", "[1, 2]"),
        ("a.py", "def f(a) -> None: a.reverse(); return True", "[2, 1]"),
        ("a.js", "/** @return {void} */\n// quick\nvar f = (a) => [...a].reverse();", "[1, 2]"),
        ("a.py", "def f(a) -> ListNode: return a", "([1, 2], which is not a ListNode)"),
        ("a.py", "def f(a) -> List[TreeNode]: return [a]", "([1, 2], which is not a TreeNode)"),
        ("a.py", "def f(head): return [head.next.val]", "[2]"),
        ("a.py", "def f(a): return deque([deque(a)])", "[[1, 2]]"),
        ("a.js", "/** @param {ListNode} a */\n// one\n// two\nvar f = (a) => a['next'];", "[2]"),
    ],
)
def test_the_declared_types_decide_what_the_result_is(name, text, expected):
    assert results(name, text, Entry("f"), [[1, 2]]) == [expected]


def test_a_deque_that_a_method_returns_is_copied():
    text = "class Log:\n    d = deque()\n    def add(self): self.d.append(1); return self.d"
    calls = [["Log"], ["add"], ["add"]]
    assert results("a.py", text, Entry("Log", is_class=True), [calls]) == ["[null, [1], [1, 1]]"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "before",
    [
        "#ifdef LOCAL",
        "/*\n#if 0\n*/\n#define LOCAL // on\n#define TWO 2\n#ifdef LOCAL",
        "#if 1\n#else",
    ],
)
def test_a_node_is_supplied_exactly_if_the_preprocessor_leaves_out_its_definition(before):
    text = f"""{before}
    struct ListNode {{ int val; ListNode *next; ListNode(int x) : val(x) {{}} }};
    #endif
    ListNode* f(ListNode* h) {{ return h->next; }}"""
    assert results("a.cpp", text, Entry("f"), [[1, 2]]) == ["[2]"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.py", "def f(x): return x.next", "ListNode"),
        ("a.py", "def f(x): return x.val", "ListNode"),
        ("a.py", "def f(x):\n    a, b = None, x\n    c = d = b\n    return c.left", "TreeNode"),
        ("a.py", "def f(x):\n    def g(y): return y.right\n    return g(x)", "TreeNode"),
        ("a.py", "def f(x):\n    todo = deque([x])\n    return todo.pop().left", "TreeNode"),
        ("a.py", "def f(x):\n    return ListNode(0, x).next", "ListNode"),
        ("a.js", "const g = y => y.left;\nfunction f(x) { let z = x; return g(z); }", "TreeNode"),
        ("a.py", "def g(x): return x.next\ndef f(x): return max(x)", ""),
        ("a.py", "def f(x):\n    x = ListNode(x[0])\n    return x.next", ""),
        ("a.js", "function f(x) { x = x.values(); return x.next(); }", ""),
    ],
)
def test_a_node_with_no_type_and_an_unusual_name_is_known_by_its_use(name, text, expected):
    (method,) = prepared(name, text, Entry("f"), [[1, 2]]).methods
    assert method.signature.types == (expected,)


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("a.java", "class ListNode { int val; } int f(ListNode h) { return 0; }"),
        ("a.cpp", "public: struct ListNode { int val; }; int f(ListNode* h) { return 0; }"),
    ],
)
def test_a_node_that_is_defined_inside_the_solution_is_an_error(name, members):
    with pytest.raises(OracleError, match="ListNode that is defined inside Solution"):
        prepared(name, f"class Solution {{ {members} }};", Entry("f"), [[1]])
