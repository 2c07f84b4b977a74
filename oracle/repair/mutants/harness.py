"""The main program that wraps the mutant schemata, in each language.

It takes three arguments: the number of the mutant to run, and two amounts of fuel. Fuel is a time
limit. A run burns the first amount untraced, and then the second with the probes of
`syntax/probes.py` switched on. Either may be 0. A mutant that uses up both writes `@out of fuel` to
standard error and ends, which is far quicker than having its process killed and restarted.
"""

import re
import signal
from collections.abc import Callable
from dataclasses import replace
from keyword import iskeyword
from textwrap import indent

from oracle.build.source import Source
from oracle.repair.code import Code
from oracle.repair.mutants.schemata import marked
from oracle.syntax.macros import macros_of, tree_with_macros
from oracle.syntax.parsing import parse
from oracle.syntax.probe_code import PROBE_CODE
from oracle.syntax.structure import defined_name
from oracle.syntax.tree import Node

#: Python needs no build and so no schemata. Each run is handed its mutant in this file.
MUTANT_FILE = "mutant.py"
#: The warm host of C and C++ passes no arguments, so there the three are in this file.
PICK_FILE = "mutant.txt"
#: Python and C burn fuel by their CPU clocks. Java and JavaScript burn a unit for each statement.
FUEL_PER_SECOND = 10**8
OUT_OF_FUEL = "@out of fuel"
_CONTAINER = re.compile(r"(?:vector|deque|list|stack|\w*queue|\w*set|\w*map)<\D|string$")
_LAZY_ARRAY = (
    "typedef {kind} oracle_{name}_t{sizes}; oracle_{name}_t &{name} = *({condition}"
    " ? new oracle_{name}_t[1] : (oracle_{name}_t *)malloc(sizeof(oracle_{name}_t))); "
)
#: Optimising thousands of edits would take minutes.
_OPTIMISATION = re.compile(r"^[ \t]*#[ \t]*pragma\s+GCC\s+optimize.*", re.MULTILINE)

_PYTHON = """
lambda: [{names}]
def __oracle_harness__():
    import _signal, os, sys
    untraced, traced = (int(word) / {rate} for word in sys.argv[2:])
    del sys.argv[1:]
    with open({mutant_file!r}, "rb") as file:
        text = file.read()
    code = compile(text, __file__, "exec")
    if traced:{runtime}
    def burnt(*_, namespace=globals()):
        if not traced or namespace["oracle_step"] is oracle_block_:
            os.write(2, b"\\n@out of fuel\\n")
            os._exit(1)
        namespace["oracle_step"] = oracle_block_
    globals().update(oracle_step=(lambda number: None) if untraced else oracle_block_)
    _signal.signal(_signal.SIGPROF, burnt)
    _signal.setitimer(_signal.ITIMER_PROF, untraced or traced, traced)
    try:
        exec(code, globals())
    finally:
        _signal.setitimer(_signal.ITIMER_PROF, 0)
__oracle_harness__()
"""
#: It declares `signal` and `setitimer` under names of its own. Their headers would also declare
#: `kill`, `link` and `pipe`, which a program may use for its variables.
_C = """{includes}
#include <stdio.h>
#include <stdlib.h>
#pragma GCC optimize("O0")
{runtime}
static long long oracle_pick, oracle_untraced, oracle_traced;
static volatile int oracle_is_tracing;
#define oracle_step(number) (oracle_is_tracing ? oracle_block_(number) : (void)0)
void oracle_signal(int, void (*)(int)) __asm__(oracle_symbol_(__USER_LABEL_PREFIX__, "signal"));
void oracle_timer(int, long *, long *) __asm__(oracle_symbol_(__USER_LABEL_PREFIX__, "setitimer"));
#define oracle_timeval(fuel) (fuel) / {rate}, (fuel) % {rate} * 1000000 / {rate}
static void oracle_burnt(int number) {{
    if (oracle_is_tracing || !oracle_traced) {{
        fputs("\\n@out of fuel\\n", stderr);
        _Exit(1);
    }}
    oracle_is_tracing = 1;
}}
static long long oracle_picked(void) {{
    if (oracle_untraced || oracle_traced) return oracle_pick;
    FILE *file = fopen("{pick_file}", "r");
    fscanf(file, "%lld %lld %lld", &oracle_pick, &oracle_untraced, &oracle_traced);
    fclose(file);
    oracle_is_tracing = !oracle_untraced;
    return oracle_pick;
}}
static void oracle_start(void) {{
    oracle_picked();
    long long first = oracle_is_tracing ? oracle_traced : oracle_untraced;
    long timer[] = {{oracle_timeval(oracle_traced), oracle_timeval(first)}};
    oracle_signal({signal}, oracle_burnt);
    oracle_timer({timer}, timer, 0);
}}
{copies}
int main(void) {{
    char oracle_name[] = "main", *oracle_words[] = {{oracle_name, 0}};
    oracle_start();
    {calls}
    return 0;
}}
"""
_JAVA = """package oracle;
import static oracle.Harness.*;
{imports}
class Harness {{
    static int oracle_pick;
    static long oracle_untraced, oracle_traced;

    static void oracle_step(int number) {{
        if (--oracle_untraced >= 0) return;
        if (--oracle_traced < 0) throw new Error("\\n@out of fuel\\n");
        {probe}
    }}

    // The warm host puts its own in place of this, and so need not load the mutants for each run.
    static void resetMainClass(String name) {{}}

    public static void main(String[] words) throws Throwable {{
        oracle_pick = Integer.parseInt(words[0]);
        oracle_untraced = Long.parseLong(words[1]);
        oracle_traced = Long.parseLong(words[2]);
        String[] none = {{}};
        {calls}
    }}
}}
{runtime}
{copies}
"""
_JAVASCRIPT = """
let [oracle_pick, oracle_untraced, oracle_traced] = process.argv.splice(2).map(Number);
function oracle_step(number) {{
    if (--oracle_untraced >= 0) return;
    if (--oracle_traced < 0) throw "\\n@out of fuel\\n";
    {probe}
}}
{runtime}
{copies}
{calls}
"""

#: Whole programs, by the number that picks each. Any other number picks 0, the schemata.
Copies = dict[int, str]


def harness(code: Code, copies: Copies) -> Source:
    """Return one program that holds all the `copies`, and runs the one that is picked."""
    caller = code.source.caller
    if not caller:
        return _HARNESSES[code.grammar](code, copies)
    # The solution is only a function, so each copy gets its own code to call it.
    copies = {key: caller.harness.completed(text, code.grammar) for key, text in copies.items()}
    caller = replace(caller, harness=replace(caller.harness, tail=""))
    return replace(_HARNESSES[code.grammar](code, copies), caller=caller)


def _python(code: Code, _: Copies) -> Source:
    """Return the harness that runs `MUTANT_FILE`.

    The warm host decides from the names in a script what to import ahead and what to watch. So the
    harness mentions all the program's names, in a lambda that is never called.
    """
    names = ", ".join(sorted(name for name in code.source.syntax.names if not iskeyword(name)))
    # Each mutant has its own number of statements, which is below the length of its text.
    runtime = indent(PROBE_CODE["python"].runtime_for("len(text)"), " " * 8)
    text = _PYTHON.format(
        names=names, rate=FUEL_PER_SECOND, mutant_file=MUTANT_FILE, runtime=runtime
    )
    return replace(code.source, text=text)


def _c_or_cpp(code: Code, copies: Copies) -> Source:
    """C++ keeps the copies apart in namespaces. C has none, so macros rename what each defines."""
    is_cpp = code.grammar == "cpp"
    macros = list(macros_of(code.source.text))

    def isolated(number: int, text: str) -> str:
        root = _tree(code, text)
        if "__INCLUDE_LEVEL__" in text:
            root = _tree(code, _in_order_of_inclusion(root))
        changes = dict.fromkeys(filter(_is_standard_include, root.operands), "\n")
        if is_cpp:
            others = " && ".join(f"oracle_picked() != {other}" for other in copies if other) or "1"
            changes |= _made_if(f"oracle_picked() == {number}" if number else others, code, root)
        for function in root.find("function_definition"):
            # Once it has another name, `main` needs a type and a value like any other function.
            if defined_name(function) == "main" and function["type"].text != "void":
                changes[function["body"].children[-1]] = "return 0; }"
                if not function["type"]:
                    changes[function["declarator"]] = f"signed {function['declarator']}"
        renamed = ["main", *_global_names(root)] if number and not is_cpp else ["main"]
        text = "".join(f"#define {name} {name}_oracle{number}\n" for name in renamed)
        text += _OPTIMISATION.sub("", root.rewritten(changes))
        text += "".join(f"\n#undef {name}" for name in renamed + macros)
        return f"namespace oracle{number} {{\n{text}\n}}" if number and is_cpp else text

    def call(number: int) -> str:
        namespace = f"oracle{number}::" if number and is_cpp else ""
        return f"((void (*)(int, char **)){namespace}main_oracle{number})(1, oracle_words);"

    includes = "".join(one.text for one in code.root.operands if _is_standard_include(one))
    if is_cpp and "bits/stdc++.h" in code.source.text:  # It can be precompiled only if it is first.
        includes = f"#include <bits/stdc++.h>\n{includes}"
    return _filled(
        code,
        _C,
        copies,
        isolated,
        call,
        includes=includes,
        rate=FUEL_PER_SECOND,
        pick_file=PICK_FILE,
        signal=int(signal.SIGPROF),
        timer=signal.ITIMER_PROF,
    )


def _made_if(condition: str, code: Code, root: Node) -> dict[Node, str]:
    """Construct the global arrays of containers only if `condition` says that their copy runs.

    `vector<int> edges[200005];` takes longer to construct than a mutant takes to run, and would
    otherwise be constructed for every copy at every start.
    """
    changes = {}
    for declaration in (one for one in root.operands if one.type == "declaration"):
        kind, *declarators = declaration.operands
        if not _CONTAINER.match(code.type_named(kind.text)) or kind.role != "type":
            continue
        if {one.type for one in declarators} == {"array_declarator"}:
            changes[declaration] = "".join(
                _LAZY_ARRAY.format(
                    kind=kind,
                    name=defined_name(one),
                    sizes=one.text[one.text.index("[") :],
                    condition=condition,
                )
                for one in declarators
            )
    return changes


def _tree(code: Code, text: str) -> Node:
    return tree_with_macros(parse(text, code.grammar), code.grammar, code.defined)


def _in_order_of_inclusion(root: Node) -> str:
    """Undo the trick that puts `main` above its template, by which a file includes itself."""
    for choice in root.operands:
        if "__INCLUDE_LEVEL__" in choice["condition"].text and (other := choice["alternative"]):
            first = root.data[choice["condition"].end : other.start].decode()
            second = root.data[other.children[0].end : choice.children[-1].start].decode()
            return root.rewritten({choice: second + re.sub(r"#\s*include\s*__FILE__", "", first)})
    return root.text


def _java(code: Code, copies: Copies) -> Source:
    """Each copy is nested in an interface, because the members of an interface are static."""
    header = [one for one in code.root.operands if one.type.startswith(("import_", "package_"))]
    header_bytes = header[-1].end if header else 0
    main_class = code.source.main.rpartition(".")[2]

    def isolated(number: int, text: str) -> str:
        return f"interface Copy{number} {{ {text.encode()[header_bytes:].decode()}\n}}"

    def call(number: int) -> str:
        name = f"Copy{number}${main_class}"
        return f'{{ resetMainClass("oracle.{name}"); {name.replace("$", ".")}.main(none); }}'

    imports = "\n".join(one.text for one in header if one.type == "import_declaration")
    source = _filled(code, _JAVA, copies, isolated, call, imports=imports)
    return replace(source, file="Harness.java", main="oracle.Harness")


def _javascript(code: Code, copies: Copies) -> Source:
    def isolated(number: int, text: str) -> str:
        body = f"//{text}" if text.startswith("#!") else text
        return f"function oracle{number}() {{ {body}\n}}"

    return _filled(code, _JAVASCRIPT, copies, isolated, "oracle{}();".format)


def _filled(
    code: Code,
    template: str,
    copies: Copies,
    isolated: Callable[[int, str], str],
    call: Callable[[int], str],
    **more: object,
) -> Source:
    """Fill in a template. `isolated` keeps a copy's names to itself, and `call` runs that copy."""
    others = [number for number in copies if number]
    texts = [marked(number, f"\n{isolated(number, copies[number])}") for number in others]
    calls = [f"if (oracle_pick == {number}) {call(number)} else" for number in others]
    probes = PROBE_CODE[code.grammar]
    text = template.format(
        runtime=probes.runtime_for(len(code.statements) + 1),
        probe=probes.block.format(number="number"),
        copies="\n".join([isolated(0, copies[0]), *texts]),
        calls="\n".join([*calls, call(0)]),
        **more,
    )
    return replace(code.source, text=text)


def _is_standard_include(node: Node) -> bool:
    return node["path"].type == "system_lib_string" or node["path"].text == '"bits/stdc++.h"'


def _global_names(root: Node) -> list[str]:
    """Return the names that a C file defines outside its functions, apart from `main`."""
    names = set()
    for node in root.walk():
        parent = node.parent
        is_prototype = node.type == "function_declarator" and parent.type == "declaration"
        is_definition = node.role == "declarator" and parent.parent is root and not is_prototype
        is_tag = node.role == "name" and (parent["body"] or parent.type == "enumerator")
        if is_definition or (is_tag and not node.function):
            names.add(defined_name(node))
    return sorted(name for name in names - {"main"} if name.isidentifier())


_HARNESSES = {
    "python": _python,
    "c": _c_or_cpp,
    "cpp": _c_or_cpp,
    "java": _java,
    "javascript": _javascript,
}
