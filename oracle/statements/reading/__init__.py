"""From the words and formulas of a statement to a layout and facts. Nothing here is of one site.

tokens, lexicon   a sentence -> tokens, each with the one key that all its synonyms share
patterns          patterns over those keys, and tables of rules
latex, conditions a formula -> plain comparisons
clauses           a sentence -> facts, by `subjects`, `properties`, `alphabets` and `graphs`
pictures          an input that is drawn, as on AtCoder -> a layout
input_section     an input that is told in prose -> a layout, by `lines` and `line_layout`
explanations      which words of that prose are safe to pass over
narrative, answers    what the rest of a statement says of the input, and of the output
"""
