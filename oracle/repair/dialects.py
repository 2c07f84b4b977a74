"""How each language spells the pieces that edits add."""

import re
from dataclasses import dataclass, field, replace

from oracle.build.source import Source


@dataclass(frozen=True)
class Dialect:
    """The defaults are those of C++. In a template, `{}` stands for the operand."""

    statement_end: str = ";"
    logical_and: str = "&&"
    logical_or: str = "||"
    logical_not: str = "!{}"
    equal: str = "=="
    unequal: str = "!="
    else_if: str = "else if"
    false: str = "false"
    #: What goes before `min`, `max` and `abs`. None if the program cannot call them.
    maths_prefix: str | None = ""
    #: This wraps a mutant's condition, so that a value of the wrong type is an error on its own
    #: line. Otherwise the compiler would blame the expression that chooses between the mutants.
    as_condition: str = "!!({}\n)"
    is_empty: str = "{}.empty()"
    length: str = "{}.size()"
    print_constant: str = 'printf("{}\\n");'
    exit: str = "return 0;"
    #: The numbers that serve as infinity, the most usual first.
    infinities: tuple[str, ...] = (
        "1000000000",
        "1000000000000000000LL",
        "2147483647",
        "4000000000000000000LL",
    )
    #: Each type that can overflow, with the type to use in its place.
    wider_types: tuple[tuple[str, str], ...] = (("int", "long long"), ("float", "double"))
    #: The conversions that a number may lack.
    casts: tuple[str, ...] = ("(long long){}", "(double){}", "(int){}")
    #: The conversions that a collection may lack, anywhere and when it is printed.
    conversions: tuple[str, ...] = ()
    print_conversions: tuple[str, ...] = ()
    #: The ways to take an item of a collection, given both.
    item: tuple[str, ...] = ("{}[{}]",)
    #: A value as text of at least `width` letters, or "" if no expression gives that.
    zero_filled: str = ""
    #: The statements that empty or reorder a collection. Each maps to a regular expression for the
    #: declared types that it suits: `{}.clear();` suits `vector<int>`, but not an array of those,
    #: `vector<int>[]`. An empty expression suits any collection.
    clearing: dict[str, str] = field(default_factory=dict)
    ordering: dict[str, str] = field(default_factory=dict)


_MEMSET = {"memset({0}, 0, sizeof({0}));": r"^[\w ]+(?:\[\])+$"}
_C = Dialect(false="0", maths_prefix=None, is_empty="", length="")
_CPP = Dialect(
    clearing={
        "{}.clear();": r"(?:vector|set|map|deque|string)\b[^\[]*$",
        "{} = {{}};": r"(?:queue|stack)<[^\[]*$",
    }
)
_JAVA = Dialect(
    as_condition="new boolean[] {{ {}\n}}[0]",
    maths_prefix="Math.",
    is_empty="{}.isEmpty()",
    print_constant='System.out.println("{}");',
    exit="return;",
    infinities=("Integer.MAX_VALUE", "1000000000", "Long.MAX_VALUE", "1000000000000000000L"),
    wider_types=(("int", "long"), ("Integer", "Long"), ("float", "double")),
    casts=("(long) {}", "(double) {}", "(int) {}"),
    item=("{}[{}]", "{}.get({})"),
    zero_filled='String.format("%{width}s", {}).replace(" ", "0")',
    clearing={
        "{}.clear();": r"(?:List|Set|Map|Queue|Deque|Stack)\b[^\[]*$",
        "java.util.Arrays.fill({}, 0);": r"^(?:int|long)\[\]$",
        "java.util.Arrays.fill({}, false);": r"^boolean\[\]$",
    },
    ordering={
        "java.util.Arrays.sort({});": r"^\w+\[\]$",
        "java.util.Collections.sort({});": r"List\b[^\[]*$",
    },
)
_PYTHON = Dialect(
    statement_end="",
    logical_and="and",
    logical_or="or",
    logical_not="not {}",
    else_if="elif",
    false="False",
    is_empty="not {}",
    length="len({})",
    print_constant="print({})",
    exit="exit()",
    infinities=("10**18", 'float("inf")', "10**30"),
    wider_types=(),
    casts=("int({})", "round({})"),
    conversions=("sorted({})", "set({})", "list({})", "{}[::-1]", "{}[:]", "len({})", "{}.strip()"),
    print_conversions=("*{}", '"".join({})', "{}.upper()", "{}.lower()"),
    zero_filled="str({}).zfill({width})",
    clearing={"{}.clear()": ""},
    ordering={"{}.sort()": "", "{}.reverse()": ""},
)
_JAVASCRIPT = Dialect(
    equal="===",
    unequal="!==",
    maths_prefix="Math.",
    is_empty="{}.length === 0",
    length="{}.length",
    print_constant="console.log({});",
    exit="process.exit();",
    infinities=("Infinity",),
    wider_types=(),
    casts=("Math.floor({})", "Number({})"),
    conversions=("[...{}]", "{}.trim()"),
    print_conversions=('{}.join(" ")', '{}.join("\\n")'),
    zero_filled='String({}).padStart({width}, "0")',
    clearing={"{}.length = 0;": ""},
    ordering={"{}.sort((a, b) => a - b);": ""},
)
_BY_GRAMMAR = {"python": _PYTHON, "c": _C, "cpp": _CPP, "java": _JAVA, "javascript": _JAVASCRIPT}


def can_edit(source: Source) -> bool:
    return source.language.grammar in _BY_GRAMMAR


def dialect_of(source: Source) -> Dialect:
    """Return the dialect of the source's language, adjusted to what this program can call.

    In C and C++, that depends on its headers and on whether it has `using namespace std`.
    """
    dialect, text = _BY_GRAMMAR[source.language.grammar], source.text
    if dialect in (_C, _CPP) and re.search(r"<(?:bits/|cstring>|string\.h|memory\.h)", text):
        dialect = replace(dialect, clearing=dialect.clearing | _MEMSET)
    if source.language.rules.builds_on_windows:
        dialect = replace(dialect, wider_types=(("long", "long long"), *dialect.wider_types))
    if re.search(r"^\s*#\s*define\s+int\s", text, re.MULTILINE):  # It is `long long` already.
        dialect = replace(dialect, wider_types=(("float", "double"),))
    if source.language.grammar != "cpp":
        return dialect
    std = "" if re.search(r"using\s+namespace\s+std\b", text) else "std::"
    has_min_and_max = re.search(r"<(?:bits/|algorithm|iostream|vector|queue|string>)", text)
    dialect = replace(dialect, maths_prefix=std if has_min_and_max else None)
    if re.search(r"<(?:bits/|algorithm)", text):
        sort = std + "sort({0}.begin(), {0}.end());"
        dialect = replace(dialect, ordering={sort: r"vector<[^\[]*$"})
    if "cout" in text:
        dialect = replace(dialect, print_constant=std + 'cout << "{}\\n";')
    return dialect
