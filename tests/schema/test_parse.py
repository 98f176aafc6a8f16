import json
from datetime import date
from decimal import Decimal
from enum import Enum
from typing import Literal

import pydantic
import pytest

from pagefacts.errors import PagefactsError
from pagefacts.schema import Kind, parse_schema, split_pin
from pagefacts.schema.shorthand import TYPES

SHORTHAND = {"title": "string", "price": "number?", "url": "url", "tags": ["string"], "author": {"name": "text"}}
JSON_SCHEMA = {
    "type": "object",
    "required": ["author", "tags", "url", "title"],
    "properties": {
        "author": {"$ref": "#/$defs/Person"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "url": {"type": "string", "format": "uri"},
        "price": {"type": ["number", "null"]},
        "title": {"type": "string"},
    },
    "$defs": {"Person": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}},
}


class Person(pydantic.BaseModel):
    name: str


class Story(pydantic.BaseModel):
    title: str
    price: float | None = None
    url: pydantic.HttpUrl
    tags: list[str]
    author: Person


class Stock(Enum):
    IN = "InStock"
    OUT = "OutOfStock"


class Offer(pydantic.BaseModel):
    amount: Decimal
    stock: Stock | None
    size: Literal["S", "M"]
    valid_until: date = pydantic.Field(description="Last day", json_schema_extra={"x-bxc-selector": "time@datetime"})
    sellers: list[Person] = []


class Tree(pydantic.BaseModel):
    name: str
    children: list["Tree"]


def record(**properties):
    return {"type": "object", "properties": properties}


def nested(levels):
    return {"a": nested(levels - 1)} if levels else "string"


def outline(schema):
    return {slot.path: (slot.kind.value, slot.required, slot.many) for slot in parse_schema(schema).slots}


def test_shorthand():
    assert outline(SHORTHAND | {"sizes": "int[]?", "variants": [{"sku": "string"}]}) == {
        "title": ("string", True, False),
        "price": ("number", False, False),
        "url": ("uri", True, False),
        "tags": ("string", True, True),
        "author.name": ("string", True, False),
        "sizes": ("integer", False, True),
        "variants": ("object", True, True),
    }


@pytest.mark.parametrize(
    "spelling",
    [
        JSON_SCHEMA,
        Story,
        dict(reversed(SHORTHAND.items())),
        SHORTHAND | {"tags": "text[]", "url": "uri"},
        json.dumps(SHORTHAND, indent=2).replace("\n", "\r\n"),
        "\ufeff" + json.dumps(SHORTHAND),
        json.dumps(SHORTHAND).encode("utf-16"),
    ],
)
def test_every_spelling_has_the_hash_that_stored_plans_are_keyed_by(spelling):
    assert parse_schema(spelling).hash == parse_schema(SHORTHAND).hash == "549437038177d16b571d2369a786ffd2"


def test_every_difference_in_meaning_changes_the_hash():
    notes = [{}, {"description": "x"}, {"enum": ["x"]}, {"x-bxc-selector": "b"}, {"x-webgraph-aliases": ["x"]}]
    schemas = [{"a": "string"}, [{"a": "string"}], {"a": "string[]"}, {"a": "date"}, {"b": "string"}]
    schemas += [record(a={"type": "string"} | note) for note in notes]
    assert len({parse_schema(schema).hash for schema in schemas}) == len(schemas)


def test_fields_keep_the_order_they_were_given_in():
    assert list(outline({"b": "int", "a": "int"})) == ["b", "a"]
    assert list(outline({"a": "int", "b": "int"})) == ["a", "b"]


def test_lists():
    as_json_schema = {"type": "array", "items": JSON_SCHEMA, "$defs": JSON_SCHEMA["$defs"]}
    schemas = [parse_schema(each) for each in ([SHORTHAND], as_json_schema, pydantic.RootModel[list[Story]])]
    assert {(schema.is_list, schema.hash) for schema in schemas} == {(True, schemas[0].hash)}


@pytest.mark.parametrize(
    ("schema", "paths"),
    [
        ({"type": "string"}, ["type"]),
        ({"type": ["string"], "items": [{"name": "string"}]}, ["type", "items"]),
        ({"properties": {"colour": "string"}}, ["properties.colour"]),
        ({"type": "string", "properties": {"size": {"type": "string"}}}, ["type", "properties.size.type"]),
        ({"properties": {"size": {"type": "string"}}}, ["size"]),
        (record(type={"type": "string"}, properties={"type": "string"}), ["type", "properties"]),
    ],
)
def test_fields_named_like_keywords(schema, paths):
    assert list(outline(schema)) == paths


def test_pydantic_output():
    amount, stock, size, valid_until, sellers = parse_schema(Offer).fields
    assert (amount.kind, size.enum) == (Kind.NUMBER, ("S", "M"))
    assert (stock.enum, stock.required, stock.description) == (("InStock", "OutOfStock"), False, "")
    assert (valid_until.kind, valid_until.description, valid_until.selector) == (Kind.DATE, "Last day", "time@datetime")
    assert (sellers.many, sellers.children[0].path) == (True, "sellers.name")


def test_zod_output():
    properties = {
        "home": {"type": "string", "format": "uri"},
        "blog": {"anyOf": [{"not": {}}, {"$ref": "#/definitions/Page/properties/home"}]},
        "size": {"anyOf": [{"type": "number", "const": 1}, {"type": "number", "const": 2}]},
        "id": {"type": "string", "format": "uuid"},
    }
    page = {"allOf": [{"required": ["home", "blog"]}], "additionalProperties": False} | record(**properties)
    schema = {"$ref": "#/definitions/Page", "definitions": {"Page": page}}
    assert outline(schema) == {
        "home": ("uri", True, False),
        "blog": ("uri", False, False),
        "size": ("integer", False, False),
        "id": ("string", False, False),
    }


def test_where_nothing_is_required_everything_counts():
    assert parse_schema({"a": "int?", "b": {"c": "int?"}}).required_paths == {"a", "b.c"}
    assert parse_schema({"a": "int", "b": {"c": "int?"}}).required_paths == {"a"}


@pytest.mark.parametrize(
    ("pin", "parts"),
    [
        ("a.title", ("a.title", None)),
        ("img @ data-SRC", ("img", "data-src")),
        ("@href", ("", "href")),
        ('a[href*="@"]', ('a[href*="@"]', None)),
        ('a[href*="@"]@href', ('a[href*="@"]', "href")),
        (r".\@container", (r".\@container", None)),
    ],
)
def test_pins(pin, parts):
    assert split_pin(parse_schema(record(a={"x-bxc-selector": pin})).fields[0].selector) == parts


@pytest.mark.parametrize(
    ("schema", "says"),
    [
        ({"offer": {"price": "numbr"}}, '`offer.price`: "numbr" is not a type. Did you mean "number"?'),
        ({"price": float}, "`price`"),
        ({"price": None}, "Valid types: string"),
        ({}, "at least one field"),
        ([], "one object inside [ ]"),
        (["string"], "one object inside [ ]"),
        (None, "must be an object"),
        ("{'a': 'string'}", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ({"tags": ["string", "int"]}, "`tags`: an array holds exactly one"),
        ({"rows": [["string"]]}, "`rows`: an array cannot hold arrays"),
        ({"": "string"}, "empty name"),
        ({"a.b": "int", "a": {"b": "int"}}, "`a.b`: two fields"),
        ({"type": "object"}, "needs `properties`"),
        ({"type": "array", "items": {"type": "string"}}, "`items`: a record must be"),
        ({"type": "object", "properties": {"a": {"type": "emial"}}}, 'Did you mean "email"?'),
        (record(day="string"), '`day`: expected an object such as {"type": "string"}'),
        (record(a={"type": ["string", "boolean"]}), "`a`: a union"),
        (record(a={}) | {"required": ["b"]}, '`required` names "b"'),
        (record(a={"$ref": "#/$defs/Gone"}), "points at nothing"),
        (record(a={"$ref": "https://schemas.example/a.json"}), "is not local"),
        (Tree, "refers to itself"),
        (record(a={"type": "integer", "enum": ["x"]}), "`enum` must be"),
        (record(a={"x-bxc-selector": "a[=b]"}), "`a`: `x-bxc-selector`"),
        (record(a={"x-bxc-selector": "a::text"}), "`a`: `x-bxc-selector`"),
        (record(a={"x-webgraph-aliases": [1]}), "array of key names"),
    ],
)
def test_a_bad_schema_is_refused_with_its_path_and_the_way_out(schema, says):
    with pytest.raises(PagefactsError) as refusal:
        parse_schema(schema)
    assert refusal.value.code == "invalid_schema"
    assert says in refusal.value.detail


def doubling(combine):
    definitions = {f"d{n}": combine({"$ref": f"#/$defs/d{n + 1}"}) for n in range(40)} | {"d40": {"type": "string"}}
    return record(a={"$ref": "#/$defs/d0"}) | {"$defs": definitions}


@pytest.mark.parametrize(
    ("schema", "says"),
    [
        pytest.param({f"f{n}": "int" for n in range(201)}, "200 leaves", id="leaves"),
        pytest.param(nested(7), "6 levels", id="levels"),
        pytest.param('{"a":' * 20_000 + '"int"' + "}" * 20_000, "6 levels", id="deeper than the JSON parser goes"),
        pytest.param(record(a={"description": "é" * 33_000}), "64 KB", id="bytes"),
        pytest.param(doubling(lambda ref: record(a=ref, b=ref)), "6 levels", id="doubling objects"),
        pytest.param(doubling(lambda ref: {"allOf": [ref, ref]}), "expand too far", id="doubling allOf"),
    ],
)
def test_limits(schema, says):
    with pytest.raises(PagefactsError, match=says) as refusal:
        parse_schema(schema)
    assert refusal.value.code == "over_limit"


def test_a_schema_at_the_limits_is_accepted():
    assert len(parse_schema({f"f{n}": "int" for n in range(199)} | nested(6)).slots) == 200


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ([{"type": "integer"}, {"type": "string"}], "string"),
        ([{"type": "string", "format": "uri"}, {"type": "string"}], "string"),
        ([{"type": "string", "format": "date"}, {"type": "string", "format": "date-time"}], "date-time"),
    ],
)
def test_a_union_is_read_as_the_type_that_holds_all_of_it(options, kind):
    assert parse_schema(record(a={"anyOf": options})).fields[0].kind == kind


@pytest.mark.parametrize("turn", [1, -1])
def test_a_property_declared_twice_keeps_all_that_is_said_of_it(turn):
    typed = {"properties": {"price": {"type": "number"}, "sizes": {"items": {"type": "integer"}}}}
    described = {"properties": {"price": {"description": "Net"}, "sizes": {"items": {"type": "number"}}}}
    first, second = [typed, described][::turn]
    for document in ({"allOf": [first, second]}, {"$ref": "#/$defs/a", "$defs": {"a": first}, **second}):
        price, sizes = parse_schema({"type": "object", **document}).fields
        assert (price.kind, price.description, sizes.kind) == (Kind.NUMBER, "Net", Kind.INTEGER)


@pytest.mark.parametrize("name", TYPES)
def test_json_schema_takes_the_type_names_of_shorthand(name):
    def hash_of(member):
        return parse_schema({"type": "object", "properties": {"a": member}, "required": ["a"]}).hash

    assert hash_of({"type": name}) == parse_schema({"a": name}).hash
    assert hash_of({"type": [name, "null"]}) == parse_schema({"a": f"{name}?"}).hash
    assert hash_of({"type": "array", "items": {"type": name}}) == parse_schema({"a": [name]}).hash
