"""Tables whose columns could be taken for one another."""

import pytest

from pagefacts import extract_with_schema

PEOPLE = [f"{first} {last}" for first in ("Ana", "Tom", "Li", "Sara") for last in ("Berg", "Reed", "Voss")]
FILLERS = "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima".split()


def table(headers, records):
    rows = ("".join(f"<td>{'' if cell is None else cell}" for cell in record.values()) for record in records)
    return f"<table><tr><th>{'<th>'.join(headers)}<tr>{'<tr>'.join(rows)}</table>"


def test_an_empty_cell_does_not_take_its_neighbours_text():
    records = [{"remark": None if n % 3 else f"Late entry {n}", "name": name} for n, name in enumerate(PEOPLE)]
    html = table(["Anm.", "Name"], records)
    assert extract_with_schema(html, [{"remark": "string?", "name": "string"}], examples=records[:1]).data == records


def test_a_column_of_the_fields_own_name_beats_a_fuller_one():
    fees = [None if n % 3 == 1 else 5.0 + n for n in range(12)]
    cells = [{"name": PEOPLE[n], "price": f"${40 + n}.50", "fee": fee and f"${fee:.2f}"} for n, fee in enumerate(fees)]
    records = extract_with_schema(table(["Name", "Price", "Fee"], cells), [{"name": "string", "fee": "number?"}]).data
    assert [record["fee"] for record in records] == fees


SEASON = [{"name": name, "games": 10 + 2 * n, "starts": 10 + n} for n, name in enumerate(PEOPLE)]
SEASON_SCHEMA = [{"name": "string", "games": "integer", "starts": "integer"}]


def test_an_example_that_fits_two_columns_teaches_neither_and_says_so():
    result = extract_with_schema(table(["Nom", "MJ", "Tit"], SEASON), SEASON_SCHEMA, examples=SEASON[:1])
    assert result.data == [record | {"games": None, "starts": None} for record in SEASON]
    assert {issue.path for issue in result.issues if "several columns" in issue.message} == {"games", "starts"}


@pytest.mark.parametrize(("header", "shown"), [("MJ", 2), ("Games", 1)])
def test_a_second_example_or_one_header_tells_the_columns_apart(header, shown):
    html = table(["Nom", header, "Tit"], SEASON)
    assert extract_with_schema(html, SEASON_SCHEMA, examples=SEASON[:shown]).data == SEASON


@pytest.mark.parametrize(
    ("name", "header", "description"),
    [
        ("goal_difference", "GD", ""),
        ("wingspan", "Maxwingspan", ""),
        ("headcount", "Permanent staff", "Permanent staff at the end of the year"),
    ],
)
def test_a_wide_schema_reads_headers_that_only_resemble_its_names(name, header, description):
    records = [
        {"name": person, name: 700 + 7 * n} | {filler: 1000 + 100 * k + 3 * n for k, filler in enumerate(FILLERS)}
        for n, person in enumerate(PEOPLE)
    ]
    fields = {key: {"type": "string" if key == "name" else "integer"} for key in records[0]}
    fields[name]["description"] = description
    schema = {"type": "array", "items": {"type": "object", "properties": fields, "required": list(fields)}}
    assert extract_with_schema(table(["Name", header, *FILLERS], records), schema).data == records


@pytest.mark.parametrize("spelling", ["{}-Oct-26", "2026年10月{}日"])
def test_dates_are_read_among_cells_that_have_none(spelling):
    days = [None if n in (0, 6, 11) else n + 10 for n in range(12)]
    cells = [{"name": PEOPLE[n], "deadline": spelling.format(day) if day else "TBA"} for n, day in enumerate(days)]
    records = extract_with_schema(table(["Name", "Deadline"], cells), [{"name": "string", "deadline": "date?"}]).data
    assert [record["deadline"] for record in records] == [day and f"2026-10-{day}" for day in days]


def test_a_nested_name_is_not_the_column_called_name():
    cells = [{"name": name, "company": f"{FILLERS[n].title()} Ltd", "city": "Oslo"} for n, name in enumerate(PEOPLE)]
    schema = [{"name": "string", "company": {"name": "string"}}]
    records = extract_with_schema(table(["Name", "Company", "City"], cells), schema).data
    assert [record["company"]["name"] for record in records] == [cell["company"] for cell in cells]


def test_a_description_does_not_choose_the_column_that_it_excludes():
    cells = [{"name": name, "amount": f"${n + 50}.00", "tax": f"${n + 3}.00"} for n, name in enumerate(PEOPLE)]
    fields = {"name": {"type": "string"}, "price": {"type": "number", "description": "Price excluding sales tax"}}
    schema = {"type": "array", "items": {"type": "object", "properties": fields, "required": list(fields)}}
    records = extract_with_schema(table(["Name", "Amount", "Sales tax"], cells), schema).data
    assert [record["price"] for record in records] == [n + 50 for n in range(12)]
