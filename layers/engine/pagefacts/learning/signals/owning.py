"""Which values of a page about one thing may be that thing's own."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.columns import Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.likeness import PARENT, place_of
from pagefacts.learning.signals.namings import ANYWHERE, FAINTLY, KNOWN, NAMED_AROUND, OWNERS, SOMEWHAT, concept_of
from pagefacts.learning.survey.cells import Cell, Fits
from pagefacts.learning.survey.neighbours import with_others_amounts
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import MONEY_SIGN, Totals
from pagefacts.learning.survey.whole import Survey
from pagefacts.plans.accessors.price_marks import Mark
from pagefacts.plans.accessors.prices import said_before
from pagefacts.schema import Kind
from pagefacts.semantics import names, words
from pagefacts.semantics.table import Floats

_ABOUT_IT = [
    place_of(slot, measure)
    for slot in ("label", "header", "names", "own")
    for measure in ("same_concept", "name_covered", "description_covered")
]
_MOSTLY = 0.55
_SENTENCE = 400
_SHORT_LINE = 80
_IN_TEASERS_TOO = ("price", "former_price", "availability", "sold_out", "image")
_NO_SKUS = ("discount", "postcode", "phone", "price", "year")
_DECLARES_PRODUCT = "meta[property='og:type'][content*=product], [itemtype*=Product]"


def may_be_own(sample: Sample, around: Sequence[Surroundings], query: Query, likeness: Floats) -> NDArray[np.bool_]:
    field, concept, totals = query.field, query.field.meaning.concept, sample.survey.totals
    cells = [column.cell for column in sample.columns]
    may = np.ones(len(cells), np.bool_)
    if field.kind is Kind.BOOLEAN:
        # On one page, any yes or no is right half of the time.
        of_stock = [field.meaning.is_stock and cell.fits & Fits.STOCK > 0 for cell in cells]
        may &= (likeness[:, _ABOUT_IT].max(1) > SOMEWHAT) | np.array(of_stock)
        may &= np.array([not _asks(totals, cell) for cell in cells])
    elif field.kind is Kind.DATE and query.concepts.max() < KNOWN and not query.description:
        # The word "date" alone does not say which date it is.
        may &= likeness[:, ANYWHERE].max(1) > _MOSTLY
    elif field.kind in (Kind.NUMBER, Kind.INTEGER) and concept_of(query.parent) in OWNERS:
        # A seller's rating is not just any rating.
        may &= likeness[:, PARENT].max(1) > FAINTLY
    theirs = _of_others(sample.survey, query)
    may &= ~theirs[[cell.element.index for cell in cells]] | np.array([bool(cell.source) for cell in cells])
    if concept == "title":
        # The 8 of "8 ways to..." is a rank only among other records.
        may &= np.array([not cell.part.startswith("without-rank") for cell in cells])
        if _title_names_another(totals):
            may &= np.array([cell.element.tag != "title" for cell in cells])
    elif concept == "price":
        may &= np.array([not _is_said_in_a_review(totals, cell) and not _is_an_aside(totals, cell) for cell in cells])
    elif concept == "author" or (query.is_like("place") > _MOSTLY and not field.required):
        headline = totals.headline.start, totals.headline.stop
        is_named = likeness[:, [place_of(slot, "pivot_word") for slot in ("label", "names")]].max(1) > SOMEWHAT
        may &= np.array([(cell.start, cell.stop) != headline for cell in cells]) | is_named
    elif concept == "sku":
        named = (likeness[:, NAMED_AROUND].max(1) > SOMEWHAT).tolist()
        may &= np.array([_may_be_sku(sample.survey, *each) for each in zip(cells, around, named, strict=True)])
    return may


def _of_others(survey: Survey, query: Query) -> NDArray[np.bool_]:
    """For each element, whether what it has of the field is another thing's."""
    meaning, totals = query.field.meaning, survey.totals
    theirs = survey.related & (not query.field.many and not any(names(word, "related") for word in meaning.words))
    if meaning.concept in _IN_TEASERS_TOO and len(meaning.words) < 3:
        return with_others_amounts(totals, theirs) if meaning.is_money else totals.in_teaser | theirs
    if meaning.concept == "author" and not totals.headline.place & Place.COMMENTS:
        return theirs | ((totals.places & Place.COMMENTS > 0) & (totals.starts >= totals.main_prose.stop))
    return theirs


def _asks(totals: Totals, cell: Cell) -> bool:
    """The label "Available" is the question, and what follows it is the answer."""
    is_label = cell.element.tag in ("dt", "th") or ":" in totals.outline.text[max(0, cell.stop - 1) : cell.stop + 1]
    return is_label and not cell.source and cell.start < cell.stop


def _title_names_another(totals: Totals) -> bool:
    """A `<title>` that shares no word with the article's own headline is the site's or a section's."""
    is_own = totals.headline.tag == "h1" and totals.headline.place & Place.ARTICLE > 0
    return is_own and set(words(totals.title)).isdisjoint(words(totals.outline.text_of(totals.headline, 300)))


def _is_said_in_a_review(totals: Totals, cell: Cell) -> bool:
    text = totals.outline.text
    at = text.find(cell.text, cell.start, cell.stop) if cell.fits & Fits.NUMBER and not cell.source else -1
    if at < 0 or not text[at : at + _SENTENCE].partition("\n")[0].endswith((".", "!")):
        return False
    heading = totals.heading_before(at)
    said = words(totals.outline.text_of(heading, 40)) if heading else ()
    return any(names(word, concept) for word in said for concept in ("reviews", "comments"))


def _is_an_aside(totals: Totals, cell: Cell) -> bool:
    """Whether its one amount follows words such as "Free delivery over" or "You save"."""
    text = totals.outline.text
    is_short = not cell.source and cell.stop - cell.start < 2 * _SENTENCE
    signs = list(islice(MONEY_SIGN.finditer(text, cell.start, cell.stop), 2)) if is_short else []
    if len(signs) != 1:
        return False
    at = signs[0].start()
    lead = text[max(0, at - _SHORT_LINE) : at].rpartition("\n")[2].rstrip("0123456789., ")
    said = words(lead)
    # "Offers over" comes before a price.
    is_aside = said_before(lead.removesuffix(" over").removesuffix(" on orders")) & Mark.ASIDE > 0
    is_aside = is_aside or any(names(word, "shipping_cost") for word in said)
    return is_aside and not any(names(word, "price") for word in said)


def _may_be_sku(survey: Survey, cell: Cell, around: Surroundings, is_named: bool) -> bool:
    """Words or bare figures are one only where something says so, and never under the label of another thing."""
    if cell.form == "address-code":
        return bool(survey.totals.count("money")[0] or survey.page.root.css_first(_DECLARES_PRODUCT))
    if cell.source or (cell.form != "text" and not cell.part):
        return True
    if concept_of(cell.text.rpartition(":")[0] or around.label) in _NO_SKUS:
        return False
    is_marked = "#" in survey.outline.text[max(0, cell.start - 2) : cell.start + 1]
    is_coined = not cell.text.isdigit() and any(map(str.isdigit, cell.text))
    return is_named or is_marked or is_coined or cell.text in (survey.page.url or "")
