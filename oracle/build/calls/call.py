"""The harness of a Python function. It runs under the solution's interpreter: 3.8 or later.

The build puts this file beside the solution, and adds a short script that calls `main`.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import json
import os
import sys
from collections.abc import Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

#: These versions stop a recursion through C code, such as `functools.cache`, at a fixed depth.
_LIMITS_C_RECURSION = sys.version_info[:2] in ((3, 12), (3, 13))


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val, self.left, self.right = val, left, right


def main(
    file: str,
    modules: dict[str, bool],
    owner: str,
    name: str,
    prints: str,
    void: list[str],
    depth: int,
) -> None:
    """Call the function once for each line of standard input, and print each result.

    `file` holds the solution, and `modules` are those that the judge imports for it. A module maps
    to True if the judge does `from module import *` too. `owner` is the function's class, if it has
    one. `prints` is one of `harnesses.Prints`, and `void` lists the methods that are declared to
    return nothing. If `depth` is not 0, it is the recursion limit.
    """
    lines, output = sys.stdin.buffer.read().splitlines(), sys.stdout
    if depth:
        sys.setrecursionlimit(depth)
    try:
        names = _load(file, modules)
        for line in lines:
            try:
                result = _call(names, owner, name, prints, void, line)
            except RecursionError:
                if not _replace_c_cache():
                    raise
                names = _load(file, modules)
                result = _call(names, owner, name, prints, void, line)
            print(f"\n\x1e{_as_json(result)}", file=output, flush=True)
    except Exception as error:
        _print_without_our_frames(error)
        sys.exit(1)
    finally:
        sys.modules.pop("solution", None)


def _load(file: str, modules: dict[str, bool]) -> dict[str, Any]:
    """Execute the solution, with the judge's imports supplied, and return its globals."""
    path = os.path.join(os.path.dirname(__file__), file)
    solution = sys.modules["solution"] = type(sys)("solution")  # Dataclasses look for it there.
    names = vars(solution)
    for module, is_starred in modules.items():
        exec(f"from {module} import *" if is_starred else f"import {module}", names)
    for builtin in names.keys() & vars(builtins).keys() - {"__name__"}:
        del names[builtin]  # `math.pow` must not hide `pow`.
    names.update({module: sys.modules[module] for module in modules}, __file__=path)
    if "array" in modules:  # People write both `array("i")` and `array.array("i")`.
        kind = names["array"].array
        names["array"] = type("array", (kind,), {"array": kind})
    names.update(ListNode=ListNode, TreeNode=TreeNode)
    exec(_compiled(path), names)
    return names


@functools.lru_cache(maxsize=1)
def _compiled(path: str) -> CodeType:
    """Compile the solution, once for all the runs of a warm host."""
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def _call(
    names: dict[str, Any], owner: str, name: str, prints: str, void: list[str], line: bytes
) -> object:
    tree_nodes: list[Any] = []
    values = json.loads(line, object_hook=lambda marked: _linked(marked, names, tree_nodes))
    if prints == "calls":
        instance, results = names[owner](*values[0][1:]), [None]
        for method, *arguments in values[1:]:
            result = getattr(instance, method)(*arguments)
            # A list is copied, since later calls may change it.
            results.append(None if method in void else _copied(result))
        return results
    function = getattr(names[owner](), name) if owner else names[name]
    result = function(*values)
    if prints == "both":
        return [result, values[0]]
    return values[0] if prints == "argument" else result


def _is_list(value: object) -> bool:
    """A `deque`, a `SortedList` and the like count as lists."""
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes, bytearray))


def _copied(result: Any) -> Any:
    if _is_list(result):
        return list(map(_copied, result))
    return _as_plain(result) if hasattr(result, "val") else result


def _linked(marked: dict[str, Any], names: dict[str, Any], tree_nodes: list[Any]) -> object:
    """Build a list or a tree, of the solution's own class if it has one."""
    ((kind, labels),) = marked.items()
    if isinstance(labels, int):
        return next((node for node in tree_nodes if node.val == labels), None)
    places = [None if label is None else names[kind](label) for label in labels]
    nodes, children = [node for node in places if node is not None], iter(places[1:])
    for node in nodes:
        if kind == "ListNode":
            node.next = next(children, None)
        else:
            node.left, node.right = next(children, None), next(children, None)
            tree_nodes.append(node)
    return nodes[0] if nodes else None


def _replace_c_cache() -> bool:
    """Switch `functools.cache` to its version in Python, which is slower but recurses freely.

    The judges' versions of Python have no fixed depth, so ours must not accuse the solution.
    Return False if the switch would not help, or has been made.
    """
    if not _LIMITS_C_RECURSION or sys.modules.get("_functools") is None:
        return False
    sys.modules["_functools"] = None  # type: ignore[assignment]
    importlib.reload(functools)
    return True


def _as_json(result: object) -> str:
    try:
        return json.dumps(result, default=_as_plain)
    except (AttributeError, TypeError, ValueError):
        return " ".join(repr(result).split())


def _as_plain(value: Any) -> object:
    """Write a sequence or an array as a list, and linked nodes as `results.py` describes."""
    if _is_list(value):
        return list(value)
    if not hasattr(value, "val"):
        return value.tolist()
    links = ("left", "right") if hasattr(value, "left") else ("next",)
    nodes, numbers, rows = [value], {id(None): -1, id(value): 0}, []
    for node in nodes:
        row = [node.val]
        for link in links:
            child = getattr(node, link)
            if id(child) not in numbers:
                numbers[id(child)] = len(nodes)
                nodes.append(child)
            row.append(numbers[id(child)])
        rows.append(row)
    return {"oracle_nodes": rows}


def _print_without_our_frames(error: Exception) -> None:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    if isinstance(error.__context__, RecursionError):
        error.__context__ = None
    sys.excepthook(type(error), error.with_traceback(trace), trace)
