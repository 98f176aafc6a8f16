"""What is known of a field before any page is seen."""

from functools import lru_cache

import numpy as np

from pagefacts.learning.queries import Query
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats, table

ROLES = (
    *"title description body author date modified price former_price url image sku availability rating reviews".split(),
    *"comments category tags brand ingredients document docket parties company location currency avatar".split(),
    *"profile_url views points posts position phone fax address street city region postcode start_date".split(),
    *"end_date start_time end_time label value question answer".split(),
)
"""Concepts that are asked for so often that the model knows where pages put them, with no label."""
_MODIFIERS = ("max", "min", "last", "start", "end", "count", "former")


@lru_cache(maxsize=2048)
def of_field(query: Query) -> Floats:
    field, chances = query.field, query.concepts
    kind = {Kind.DATE_TIME: Kind.DATE}.get(field.kind, field.kind)
    return np.array(
        [
            *(kind is each for each in Kind),
            *(field.many, field.required, bool(query.dimension), bool(query.parent), bool(field.enum)),
            *(bool(field.description), min(len(query.names[0]), 30) / 30, chances.max(), chances.sum()),
            *query.shapes,
            *(chances[table().concept_names.index(role)] for role in ROLES),
            *(modifier in field.meaning.modifiers for modifier in _MODIFIERS),
            query.is_known,
        ],
        np.float32,
    )
