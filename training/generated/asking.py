"""Chooses what to ask of a draft, and writes the schema and its gold."""

from dataclasses import replace

from training.generated.fields import camel, concept, field, unused

_FORMATS = {"uri", "date", "email"}


def ask(page, draft):
    fields, rows, many = _chosen(page, draft), draft.rows, draft.many
    if draft.wrapper:
        fields, rows, many = [replace(draft.wrapper, children=fields)], [{draft.wrapper.id: rows}], False
    described = page.chance(0.25)
    spell = None if described and page.chance(0.3) else page.pick([_snake, _snake, camel])
    fields = _named(page, fields, spell)
    schema = (_described if described else _shorthand)(page, fields, rows)
    if many:
        schema = {"type": "array", "items": schema} if described else [schema]
    return schema, [_gold(fields, row) for row in rows]


def _chosen(page, draft):
    first, share = draft.fields[0], page.pick([0.5, 0.75, 1])
    chosen = [each for each in draft.fields if each in draft.keep or page.chance(0.85 if each is first else share)]
    # A record of nothing but nulls could not be told from no record.
    if first not in chosen and (len(chosen) < 2 or not all(any(e.id in row for e in chosen) for row in draft.rows)):
        chosen.append(first)
    if page.chance(0.4):
        chosen += [page.pick(draft.lacking)] if draft.lacking else _missing(page, draft.fields)
    return chosen


def _missing(page, shown):
    """A concept that the page lacks, most often one whose values look like some that it has."""
    # A breadcrumb could fairly pass for a category, and a record's link for its website.
    ids, shapes = [id for id in unused(page) if id not in ("category", "website")], {each.shape for each in shown}
    weights = [4 if concept(id).shape in shapes else 1 for id in ids]
    return [field(page, id) for id in page.rng.choices(ids, weights)] if ids else []


def _named(page, fields, spell):
    """The fields in a new order, each left with the one name that the schema gives it."""
    named = {}
    for index, each in enumerate(page.shuffled(list(fields)), 1):
        if spell:
            name = page.pick([name for name in map(spell, each.names) if name not in named])
        else:
            name = f"{page.habit('meaningless', 'field_|f|col|value_|x')}{index}"
        named[name] = replace(each, names=[name], children=_named(page, each.children, spell))
    return list(named.values())


def _snake(name):
    return name.replace(" ", "_")


def _is_optional(page, field, rows):
    """Only a hint: real schemas require what pages lack, and the reverse."""
    return page.chance(0.25 if all(field.id in row for row in rows) else 0.6)


def _rows_within(field, rows):
    return [inner for row in rows for inner in row.get(field.id, [])] if field.many else rows


def _shorthand(page, fields, rows):
    schema = {}
    for each in fields:
        if each.children:
            inner = _shorthand(page, each.children, _rows_within(each, rows))
        else:
            inner = each.type + "?" * (not each.many and _is_optional(page, each, rows))
        schema[each.names[0]] = [inner] if each.many else inner
    return schema


def _described(page, fields, rows):
    properties = {}
    for each in fields:
        if each.children:
            inner = _described(page, each.children, _rows_within(each, rows))
        else:
            inner = {"type": "string", "format": each.type} if each.type in _FORMATS else {"type": each.type}
        inner = {"type": "array", "items": inner} if each.many else inner
        properties[each.names[0]] = inner | {"description": each.says}
    required = [each.names[0] for each in fields if not _is_optional(page, each, rows)]
    return {"type": "object", "properties": properties, "required": required}


def _gold(fields, row, prefix=""):
    record = {}
    for each in fields:
        name, found = prefix + each.names[0], row.get(each.id)
        if each.children and each.many:
            record[name] = {"items": [_gold(each.children, inner) for inner in found or []]}
        elif each.children:
            # An object's members are in its owner's row.
            record |= _gold(each.children, row, f"{name}.")
        elif not found:
            record[name] = []
        else:
            record[name] = [[item.accepted[0] for item in found]] if each.many else list(found.accepted)
    return record
