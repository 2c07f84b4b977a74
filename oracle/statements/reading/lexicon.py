"""The English of statements: each key, and the words and phrases that mean the same.

Rules are written in keys, so one rule reads "N does not exceed 9" and "N will be no more than 9".
A sentence is looked up in one pass, longest phrase first, so no entry sees another's result. A word
that is not listed is its own key. Articles and hyphens are gone before the look-up.

In an entry, `|` separates phrases, and `{a,b}` stands for each of its parts in turn.
"""

import re
from collections.abc import Iterator
from itertools import product

NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth")

_NOT = "{does not,do not,doesn't,don't,will not,won't,should not,would not,must not,can not,cannot}"
_IS = "{is,are,will be}"

_ENTRIES = {
    # These change no meaning, and are dropped.
    "": (
        "given|also|just|please|respectively|inclusive|inclusively|, inclusive|, inclusively"
        "|both inclusive|equal to|space separated|{single,} {space,whitespace} delimited"
        "|{,\\,} separated {by,with} {,single,one,exactly one} {space,spaces}|without spaces"
        "|without {,the} {quotes,quotation marks}|in total|itself"
    ),
    # Joining words.
    "and": "and|, and|as well as|and that|, and that",
    "or": "or|, or|and/or|nor",
    "each": "each|every|all|any|each of|all of|each one|each one of|any of",
    "if": "if|when|whenever|, if|, when",
    "then": "then|, then|after {that,this}|afterwards|finally|further|lastly|next ,|specifically",
    "here": "here|moreover|additionally|besides|furthermore|in addition|note that|note :|note ,",
    "that-is": "i.e|i.e.|that is ,|that is :|in other words",
    "such-that": "such that|so that|satisfying|that {satisfy,satisfies}",
    "guarantee": (
        "{it is,it's} {,also} {guaranteed,assumed,known,given,ensured} {,\\,} {,that}"
        "|{we guarantee,you are guaranteed} {,\\,} {,that}"
        "|{you,we} {may,can} {,safely} assume {,that}"
        f"|{{input,inputs,tests,test cases,testcases}} {_IS} generated {{such,so,in way}} that"
        "|additional {constraint,constraints} on input {,:}"
    ),
    "next": "next|following|subsequent|remaining|succeeding",
    "these": "these|those|this",
    "not": f"not|{_NOT}",
    "may": "may|can|might|could",
    # Verbs.
    "is": ("is|are|be|being|{will,must,should} be|{is,are} guaranteed to be|equals|lies|lie"),
    "is-not": "{is,are} not|isn't|aren't|{will,must,should} not be|won't be",
    "is-given": f"{_IS} {{given,written,provided}}",
    "you-get": "{you are,you're,you will be,we are} {,also} given|{you've,you have} got",
    "there-is": "there {is,are,exists,exist,will be,follow,follows}|there {is,are} given",
    "has": "has|have|having|will have",
    "has-no": (
        f"{{has,have,contains,contain,with}} {{no,neither}}|{_NOT} {{have,contain}} {{,any}}"
        "|without|there {is,are} no|is given without"
    ),
    "contains": (
        "contain{,s,ing}|will contain|{is,are} guaranteed to contain|include{,s}|give{,s}"
        "|{starts,begins,will start,will begin} with"
    ),
    "consists-of": (
        "{,only} {consist,consists,consisting,composed,made,made up} {,only,solely} of"
        "|will consist of|consist{,s,ing} only from|contain{,s,ing} only|only contain{,s}"
    ),
    "described-by": (
        f"{_IS} {{described,given,represented,characterized,denoted,specified,defined}}"
        " {by,as,with}"
    ),
    "denotes": (
        "{denot,indicat,describ,defin}{e,es,ing}|represent{,s,ing}|mean{,s,ing}"
        "|specif{y,ies,ying}|correspond{,s,ing} to|stand{,s} for|giving"
    ),
    "follow": "follow|follows|come|comes|go|goes",
    "followed-by": "followed by|is followed by",
    "satisfies": "satisfy|satisfies",
    "holds": "holds|hold|always holds|is {satisfied,fulfilled,true}",
    "forms": "form|forms|will form|make|makes",
    "occurs": "occur{,s}|appear{,s}",
    "joined": "connected {by,with,to}",
    # Comparisons.
    "at-most": (
        f"at most|up to|{{less,smaller}} than or equal {{,to}}|{_NOT} exceed{{,s}}"
        "|{not,never} exceed{,s,ing}|{,is,are} {no,not} {more,greater,larger,longer,bigger} than"
    ),
    "at-least": "at least|greater than or equal {,to}|{,is,are} {no,not} {less,smaller,fewer} than",
    "less-than": "{,strictly} {less,smaller,fewer} than",
    "greater-than": "{,strictly} {greater,more,larger} than",
    "to": "to|through",
    "in-range": "{in,from,within} range|in interval",
    # Things.
    "input": "input|inputs|input {data,file}|standard input",
    "line": "line|lines|row|rows|input {line,lines}",
    "case": (
        "test {case,cases}|testcase{,s}|case{,s}|test|tests|scenario{,s}|{,input} data {set,sets}"
        "|dataset{,s}|{set,sets} of input {,data}|test {case,cases} of input data|sub {test,tests}"
    ),
    "query": "query|queries|operation{,s}|event{,s}|request{,s}",
    "type": "type{,s}|kind{,s}|format{,s}",
    "description": "description{,s}",
    "integer": "integer{,s}|{whole,integer} {number,numbers,value,values}",
    "number": "number|numbers",
    "number-of": "number of|total number of|amount of",
    "value": "value{,s}|element{,s}|entry|entries",
    "array": "array{,s}|sequence{,s}|list{,s}",
    "permutation": "permutation{,s}|rearrangement{,s}",
    "string": "string{,s}|word{,s}",
    "letter": "letter{,s}|character{,s}|symbol{,s}|alphabet{,s}|alphabet {letter,letters}",
    "digit": "digit{,s}|decimal digits",
    "length": "length{,s}",
    "sum": "sum|sums|total sum|total|summary",
    "pair": "pair{,s}|ordered pairs|triple{,s}|tuple{,s}",
    "point": "point{,s}",
    "index": "index|indices",
    "zero": "zero|zeros|zeroes",
    "graph": "graph{,s}",
    "tree": "tree{,s}",
    "vertex": "vertex|vertices|node{,s}|city|cities|town{,s}|junction{,s}|station{,s}|room{,s}",
    "edge": "edge{,s}|road{,s}",
    "component": "{,strongly} connected component{,s}",
    "loop": "{,self} loop{,s}|self edge{,s}|selfloop{,s}",
    "repeated-edge": (
        "{multi,multiple,parallel,double,duplicate,repeated} {edge,edges,roads,connections}"
        "|multiedges"
    ),
    # Qualities.
    "distinct": (
        "{,pairwise,mutually} {distinct,different,unique}"
        "|{distinct,different} from {each other,one another}"
    ),
    "positive": "positive|natural",
    "non-negative": "non negative|nonnegative",
    "non-empty": "non empty|nonempty|not empty",
    "prime": "prime{,s}",
    "coprime": "coprime|co prime|relatively prime",
    "multiple-of": "multiple of|multiples of|divisible by",
    "real": "real|real {number,numbers}|decimal {number,numbers}",
    "lowercase": "lowercase|lower case|small",
    "uppercase": "uppercase|upper case|capital",
    "english": "english|latin",
    "balanced": "{valid,correct,regular,balanced} {parenthesis,parentheses,bracket}",
    "increasing": "increasing|strictly {increasing,ascending}",
    "non-decreasing": "non decreasing|nondecreasing",
    "undirected": "undirected|bidirectional|two way|non directed|non oriented",
    "directed": "directed|one way|unidirectional|oriented",
    "empty-line": "{empty,blank} {line,lines}",
}


def _phrases(entry: str) -> Iterator[tuple[str, ...]]:
    """Yield each phrase of an entry, as its words. In braces, `\\,` is a comma."""
    for phrase in entry.split("|"):
        pieces = re.split(r"\{(.*?)\}", phrase)
        choices = [
            re.split(r"(?<!\\),", piece) if place % 2 else [piece]
            for place, piece in enumerate(pieces)
        ]
        for parts in product(*choices):
            yield tuple("".join(parts).replace("\\", "").split())


#: The key of each phrase.
KEYS = {phrase: key for key, entry in _ENTRIES.items() for phrase in _phrases(entry)}
#: For each word, the length of the longest phrase that begins with it.
LONGEST = {phrase[0]: len(phrase) for phrase in sorted(KEYS, key=len)}
