"""The mistakes that people make. A rule takes a program and yields the edits that would undo one.

To add a rule, write a function from `Code` to `Edits` and list it in `RULES`. Give each kind of
edit that it makes a row in `costs.tsv`.
"""

from collections.abc import Callable

from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules import (
    borrowing,
    conditions,
    cpp_library,
    declarations,
    exits,
    expressions,
    graph_searches,
    insertions,
    magnitudes,
    names,
    omissions,
    outputs,
    statements,
    tokens,
    traps,
)
from oracle.repair.rules.repetition import repetitions
from oracle.repair.symptoms import Fault
from oracle.syntax.structure import callee, reads_input

#: Each rule, with the faults that its mistake tends to cause.
RULES: dict[Callable[[Code], Edits], set[Fault]] = {
    tokens.operators: {Fault.BAD_INDEX},
    tokens.commas_for_and: set(),
    tokens.range_tests: {Fault.BAD_INDEX},
    tokens.confused_words: set(),
    tokens.constants: set(),
    tokens.wrong_comparisons: set(),
    tokens.strings: set(),
    tokens.words_of_the_input: set(),
    tokens.printed_answers: set(),
    outputs.mistyped_outputs: set(),
    outputs.printed_lists: set(),
    outputs.formatted_strings: set(),
    outputs.unreduced_answers: set(),
    outputs.printed_infinities: set(),
    outputs.leading_zeros: set(),
    outputs.mistyped_letters: set(),
    names.wrong_variables: set(),
    names.wrong_outputs: set(),
    names.exchanged_variables: {Fault.BAD_INDEX},
    names.misspelt_variables: {Fault.UNKNOWN_NAME},
    names.undefined_names: {Fault.UNKNOWN_NAME},
    names.missing_globals: {Fault.UNKNOWN_NAME},
    expressions.swapped_operands: set(),
    expressions.surplus_operands: {Fault.BAD_INDEX},
    expressions.surplus_wrappers: {Fault.BAD_TYPE},
    expressions.surplus_items: set(),
    expressions.precedence: set(),
    expressions.misplaced_brackets: set(),
    expressions.ranges: {Fault.BAD_INDEX},
    traps.shared_rows: set(),
    traps.unpacked_items: {Fault.BAD_TYPE},
    traps.unconverted_inputs: {Fault.BAD_TYPE},
    traps.python_arguments: {Fault.EMPTY_OR_ZERO},
    traps.rounding_to_even: set(),
    traps.recursion_limit: {Fault.DEEP_RECURSION},
    traps.identity_comparisons: set(),
    traps.text_sorts: set(),
    traps.reversed_comparators: set(),
    traps.decimal_places: set(),
    omissions.off_by_one: {Fault.BAD_INDEX},
    omissions.signs_and_extremes: set(),
    omissions.remainders: {Fault.OVERFLOW},
    omissions.counts_from_one: set(),
    omissions.modular_divisions: set(),
    omissions.casts: {Fault.OVERFLOW, Fault.BAD_TYPE},
    omissions.conversions: {Fault.BAD_TYPE},
    omissions.missing_subscripts: set(),
    omissions.missing_lookups: set(),
    conditions.missing_clauses: {Fault.EMPTY_OR_ZERO},
    conditions.negated_clauses: set(),
    conditions.mirrored_conditions: set(),
    conditions.unconditional_statements: {Fault.EMPTY_OR_ZERO},
    conditions.last_branches: set(),
    omissions.missing_terms: set(),
    omissions.wrong_terms: set(),
    statements.surplus_statements: {Fault.END_OF_INPUT},
    statements.debug_prints: set(),
    statements.wrong_keywords: set(),
    statements.chained_tests: set(),
    statements.misplaced_statements: set(),
    insertions.resets: set(),
    insertions.uncalled_functions: set(),
    insertions.unread_inputs: {Fault.UNINITIALISED},
    insertions.unprinted_answers: set(),
    insertions.repeated_statements: set(),
    insertions.commented_statements: set(),
    insertions.unbounded_updates: {Fault.OVERFLOW},
    insertions.unsorted_collections: set(),
    exits.unfinished_branches: {Fault.ENDLESS_LOOP, Fault.END_OF_INPUT},
    exits.missing_else_breaks: {Fault.ENDLESS_LOOP},
    exits.unanswered_cases: set(),
    exits.guards: {Fault.ENDLESS_LOOP, Fault.EMPTY_OR_ZERO, Fault.END_OF_INPUT},
    graph_searches.unmarked_starts: {Fault.DEEP_RECURSION},
    graph_searches.directions: set(),
    declarations.narrow_types: {Fault.OVERFLOW},
    declarations.inferred_types: {Fault.OVERFLOW},
    declarations.integers_for_reals: set(),
    declarations.narrow_shifts: {Fault.OVERFLOW},
    magnitudes.infinities: set(),
    magnitudes.usual_moduli: set(),
    magnitudes.starting_values: set(),
    magnitudes.powers_of_ten: set(),
    magnitudes.small_arrays: {Fault.BAD_INDEX},
    cpp_library.heap_orders: set(),
    cpp_library.sort_orders: set(),
    cpp_library.container_calls: set(),
    cpp_library.compared_iterators: {Fault.BAD_INDEX},
    cpp_library.real_functions: set(),
    declarations.uninitialised_locals: {Fault.UNINITIALISED},
    borrowing.borrowed_constants: set(),
    borrowing.borrowed_code: set(),
}


def all_edits(code: Code) -> Edits:
    """Yield the edits of every rule, with their costs adjusted for the fault and for the place."""
    reading = set(filter(reads_input, code.statements))
    for rule, faults in RULES.items():
        edits = [edit for edit in rule(code) if edit.changes and not _mixes_types(code, edit)]
        for edit in [*edits, *repetitions(edits)]:
            if code.hints.symptom.fault in faults:
                edit.cost += COST["rule that suits the fault"]
            if edit.site.statement in reading and not edit.is_insertion:
                edit.cost += COST["in a statement that reads input"]
            yield edit


def _mixes_types(code: Code, edit: Edit) -> bool:
    """Tell whether an edit gives C++'s `min` or `max` a name or number of another type than before.

    No other mistake in types is as common, and one would make the whole build fail.
    """
    site = edit.site
    if code.grammar != "cpp" or not callee(site.parent.parent).text.endswith(("min", "max")):
        return False
    text = edit.changes[site]
    named = (code.type_of(one.binding) for one in code.visible(site) if str(one) == text)
    new = "int" if text.removeprefix("-").isdecimal() else next(named, "")
    return bool(new) and code.type_of(site) not in ("", new)
