"""Lists whose fields only an example can tell apart."""

from tests.support.shop import document

SCHEMA = [{"name": "string", "zq": "string?", "xv": "string?"}]
FIRST = (("Marigold", "Leith", "Malta"), ("Petrel", "Cadiz", "Panama"), ("Kittiwake", "Bergen", "Norway"))
SECOND = (("Halcyon", "Porto", "Liberia"), ("Tern", "Gdansk", "Cyprus"), ("Osprey", "Brest", "France"))


def fleet(ships):
    rows = (f"<li class='a'><h3>{name}</h3><b>{port}</b> <i>{flag}</i></li>" for name, port, flag in ships)
    return document(f"<ul>{''.join(rows)}</ul>")


def column(result, name):
    return [record[name] for record in result.records]
