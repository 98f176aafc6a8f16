"""Arrays within records, and arrays beside one another."""

from pagefacts import extract_with_schema
from tests.support.detail import page, record

DEPARTMENTS = {
    "Home": {"Kitchen": ["Pans", "Knives"], "Bath": ["Towels", "Mats", "Mirrors"]},
    "Garden": {"Tools": ["Spades", "Rakes"], "Plants": ["Roses", "Herbs"]},
}
SCHEMA = [{"name": "string", "categories": [{"name": "string", "subcategories": [{"name": "string"}]}]}]
TREE = [
    {
        "name": top,
        "categories": [
            {"name": name, "subcategories": [{"name": each} for each in leaves]} for name, leaves in own.items()
        ],
    }
    for top, own in DEPARTMENTS.items()
]


def three_levels(outer, middle, inner):
    def middles(own):
        return "".join(middle.format(name, "".join(map(inner.format, leaves))) for name, leaves in own.items())

    html = page("".join(outer.format(top, middles(own)) for top, own in DEPARTMENTS.items()))
    return extract_with_schema(html, SCHEMA).data


def test_a_heading_alone_is_no_record_that_must_have_arrays():
    outer = '<div class="dept"><h2>{}</h2><ul>{}</ul></div>'
    assert three_levels(outer, '<li><a href="/r">{}</a><ul>{}</ul></li>', '<li><a href="/t">{}</a></li>') == TREE


def test_a_record_is_not_called_after_its_first_item():
    outer = "<details><summary>{}</summary>{}</details>"
    assert three_levels(outer, "<div><h4>{}</h4><ol>{}</ol></div>", "<li>{}</li>") == TREE


def test_like_cards_under_bare_headings_go_to_the_array_that_each_names():
    people = {
        "Trustees": [("Ana Berg", "Chair"), ("Tom Reed", "Treasurer"), ("Li Wei", "Secretary")],
        "Staff": [("Sara Voss", "Engineer"), ("Omar Haddad", "Designer"), ("Ines Pinto", "Accountant")],
    }
    body = "".join(
        f"<h2>{heading}</h2>" + "".join(f'<div class="m"><h4>{name}</h4><p>{role}</p></div>' for name, role in own)
        for heading, own in people.items()
    )
    person = [{"name": "string", "role": "string"}]
    assert record(page(body), {"staff": person, "trustees": person}) == {
        heading.lower(): [{"name": name, "role": role} for name, role in own] for heading, own in people.items()
    }
