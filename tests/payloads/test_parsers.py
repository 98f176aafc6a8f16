import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pagefacts.payloads.parsers.devalue import read_devalue
from pagefacts.payloads.parsers.flight import read_flight
from pagefacts.payloads.parsers.json_repair import read_documents
from pagefacts.payloads.parsers.literals import read_expression
from pagefacts.payloads.walk import containers_in

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
texts = st.text(max_size=12)
scalars = st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(-1e6, 1e6) | texts


def trees(leaves=scalars, keys=texts):
    values = st.recursive(
        leaves, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=3), max_leaves=8
    )
    return st.dictionaries(keys, values, min_size=1, max_size=3)


def spelled(value, string, key, comma=""):
    if isinstance(value, dict):
        return (
            "{"
            + ",".join(f"{key(k)}:{spelled(v, string, key, comma)}" for k, v in value.items())
            + comma * bool(value)
            + "}"
        )
    if isinstance(value, list):
        return "[" + ",".join(spelled(item, string, key, comma) for item in value) + comma * bool(value) + "]"
    return string(value) if isinstance(value, str) else json.dumps(value)


def single_quoted(text):
    return "'" + json.dumps(text)[1:-1].replace("'", "\\'") + "'"


def flattened(value, slots):
    index = len(slots)
    slots.append(value)
    if isinstance(value, dict):
        slots[index] = {key: flattened(item, slots) for key, item in value.items()}
    elif isinstance(value, list):
        slots[index] = [flattened(item, slots) for item in value]
    return index


def outlined(value, rows):
    """As a flight stream has it, with each container and each longer text in a row of its own."""
    if isinstance(value, str) and len(value) <= 3:
        return "$" + value if value.startswith("$") else value
    if isinstance(value, str):
        row = f"T{len(value.encode()):x},{value}"
    elif isinstance(value, dict):
        row = json.dumps({key: outlined(item, rows) for key, item in value.items()}) + "\n"
    elif isinstance(value, list):
        row = json.dumps([outlined(item, rows) for item in value]) + "\n"
    else:
        return value
    rows.append(f"{len(rows):x}:{row}")
    return f"${len(rows) - 1:x}"


@seeded
@given(trees())
@example({"sizes": ["S", 4.5e-33]})
def test_json_with_wrappers_and_trailing_commas_gives_the_same_value(value):
    assert read_documents(f"/*<![CDATA[*/ {spelled(value, json.dumps, json.dumps, ',')}; /*]]>*/") == [value]


@seeded
@given(trees())
def test_an_object_literal_gives_its_value_and_its_end(value):
    literal = spelled(value, single_quoted, lambda k: k if k.isascii() and k.isalpha() else single_quoted(k), ",")
    assert read_expression(f"{literal};run()") == (value, len(literal))


@seeded
@given(trees())
def test_devalue_gives_back_what_was_flattened(value):
    slots = []
    flattened(value, slots)
    assert read_devalue(json.dumps(slots)) == value


@seeded
@given(trees())
def test_flight_gives_back_what_was_outlined(value):
    rows = []
    root = outlined(value, rows)
    assert read_flight("".join(rows).encode())[root[1:]].value == value


PIECES = [
    *"{}[](),:;\"'`\\$=.-\n 01a",
    "/*",
    "//",
    "$L",
    ":T",
    "function(a){",
    "return",
    "JSON.parse(",
    '"Map"',
    '"Ref"',
]


@settings(seeded, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_value_no_larger_than_itself(text):
    rows = [row.value for row in read_flight(text.encode()).values()]
    for value in (read_documents(text), read_expression(text)[0], read_devalue(text), rows):
        assert sum(map(len, containers_in(value))) <= len(text) + 1


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ('// <![CDATA[\n{"a": 1}\n// ]]&gt;', [{"a": 1}]),
        ('<!-- {"a": "x"} -->', [{"a": "x"}]),
        ("{&quot;a&quot;: &quot;x&quot;}", [{"a": "x"}]),
        ('{"a": "our "forever" trowel", "b": 2}', [{"a": 'our "forever" trowel', "b": 2}]),
        ('{"a": "27" monitor, black", "b": ["5" nail", "x"]}', [{"a": '27" monitor, black', "b": ['5" nail', "x"]}]),
        ('{"a": "see <a href="/x">this</a>"}', [{"a": 'see <a href="/x">this</a>'}]),
        ('{"a": "ends in "quotes"", "b": 1}', [{"a": 'ends in "quotes"', "b": 1}]),
        ('{"a": "one\ntwo\x0b",}', [{"a": "one\ntwo\x0b"}]),
        ('{"a": "x"\n "b": "y"}', [{"a": "x", "b": "y"}]),
        ('{"a": , "b": "it\\\'s"}', [{"b": "it's"}]),
        ('{"a": "x" // why\n, /* and */ b: \'y\'}', [{"a": "x", "b": "y"}]),
        ('{"a": 1}}{"b": 2},{"c": 3};', [{"a": 1}, {"b": 2}, {"c": 3}]),
        ('{"a": NaN, "b": 1}', [{"a": None, "b": 1}]),
        ('{"a": "whole", "b": "cut sho', [{"a": "whole"}]),
        ('{"a": "whole", "price": 12', [{"a": "whole"}]),
        ("nothing here", []),
    ],
)
def test_json_is_repaired(text, documents):
    assert read_documents(text) == documents


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            "{a:!0,b:!1,c:void 0,d:undefined,e:-.5e1,f:0x10}",
            {"a": True, "b": False, "c": None, "d": None, "e": -5, "f": 16},
        ),
        ("{a:'\\x3Cb\\u{1F600}\\ud83d\\ude00',b:`t`,c:`${x}`}", {"a": "<b😀😀", "b": "t", "c": None}),
        ('JSON.parse("{\\"a\\":[1]}")', {"a": [1]}),
        ("{a:new Date(1700000000000),b:[1,,2]}", {"a": 1700000000000, "b": [1, None, 2]}),
        ("{a:1+2,b:f(1,[2]),c:function(){return {x:'}'}},m(){},d:4}", {"a": None, "b": None, "c": None, "d": 4}),
        ('(function(a,b){return {x:a,y:[b,c]}}("s",2))', {"x": "s", "y": [2, None]}),
        ('(function(a,b,c){b.n=a;c[0]=b;return{l:c}})("s",{},Array(1))', {"l": [{"n": "s"}]}),
        ("(function(a){a[999999999]=1;return {l:a}}([]))", {"l": [1]}),
        ("launch()", None),
    ],
)
def test_literals_are_read_without_running_anything(text, value):
    assert read_expression(text)[0] == value


def test_devalue_unwraps_its_tagged_values():
    slots = [["Reactive", 1], {"d": 2, "m": 3, "s": 5, "e": 6, "u": -1, "n": 8, "loop": 9}, ["Date", "2026-01-02"]]
    slots += [["Map", 4, 2], "k", ["Set", 4], ["EmptyRef", 7], "false", ["BigInt", "12"], ["Ref", 10], ["Ref", 9]]
    expected = {"d": "2026-01-02", "m": {"k": "2026-01-02"}, "s": ["k"], "e": False, "u": None, "n": 12, "loop": None}
    assert read_devalue(json.dumps(slots)) == expected


def test_flight_follows_paths_and_leaves_text_rows_as_they_are():
    stream = '1:I[4,[],"A"]\n:HL["a.css"]\n2:T4,$é\n3:["$","b",null,{"p":[{"n":"$2"}]}]\n'
    stream += '0:{"n":"$3:props:p:0:n","d":"$D2026-01-02","u":"$undefined","c":"$$5","gone":"$9","loop":"$4"}\n4:"$4"\n'
    expected = {"n": "$é\n", "d": "2026-01-02", "u": None, "c": "$5", "gone": None, "loop": None}
    assert read_flight(stream.encode())["0"].value == expected


def test_doubling_references_are_shared_not_copied():
    slots = [[level + 1, level + 1] for level in range(80)] + [[0]]
    assert len(containers_in(read_devalue(json.dumps(slots)))) == 81
    stream = "".join(f'{level:x}:["${level + 1:x}","${level + 1:x}"]\n' for level in range(80))
    assert len(containers_in(read_flight(stream.encode())["0"].value)) == 80


def test_nesting_beyond_the_interpreters_stack_is_read():
    deep = '{"a":' * 20_000 + "1" + "}" * 20_000
    assert len(containers_in(read_documents(deep)[0])) == len(containers_in(read_expression(deep)[0])) == 20_000
