"""Where the model finds two of a field's columns much alike, what makes one of them the right one."""

from dataclasses import replace
from operator import eq

from pagefacts.learning.candidates import Candidate
from pagefacts.learning.queries import Query
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.places import Place
from pagefacts.plans.accessors.price_marks import Mark, marks_of
from pagefacts.plans.accessors.prices import amounts_in
from pagefacts.schema import Kind
from pagefacts.semantics import words
from pagefacts.semantics.meaning import FORM_WORDS
from pagefacts.values import Context, find_date

NAMED = 0.45
_NEARLY = 0.1
_ONE_CURRENCY = 0.9
_SPELLED_OUT = 0.85
_DECLARED = 0.7
_MIDNIGHT = "T00:00:00"
_OPENING = 60
_NOT_PAID = Mark.FORMER | Mark.STRUCK | Mark.ASIDE


def reweighed(query: Query, shortlist: list[Candidate]) -> list[Candidate]:
    if query.field.meaning.concept == "currency":
        return _with_one_currency(shortlist)
    if query.field.kind is Kind.BOOLEAN and query.field.meaning.is_stock:
        return _with_declared_stock(shortlist)
    return _at_the_crossing(query, _named_outright(query, shortlist))


def preferred(query: Query, free: list[Candidate], shortlist: list[Candidate]) -> Candidate:
    """`free` are the likely columns that no other field has, best first."""
    best = _labelled_twin(_steadiest(free), free)
    if query.field.meaning.concept == "price" and not best.is_taught:
        best = _paid(best, free)
    return _tightest(_own_element(_fullest(best, shortlist, query), shortlist), shortlist, query)


def _at_the_crossing(query: Query, shortlist: list[Candidate]) -> list[Candidate]:
    """`protein_per_serving` is the cell whose row has some of those words, and whose column has the others."""
    asked = set(words(query.names[0]))

    def spelled(each: Candidate) -> int:
        if len(each.values) > 1 or not each.column.cell.element.place & Place.CELL or each.column.cell.part:
            return 0
        in_row, in_column = (asked.intersection(words(text)) for text in (each.row_label, each.around.header))
        return len(in_row | in_column) if in_row - in_column and in_column - in_row else 0

    best = max(shortlist, key=spelled, default=None)
    if best is None or best.is_taught or spelled(best) < max(2, len(asked) - 1):
        return shortlist
    merit, precision = (max(each, _SPELLED_OUT) for each in (shortlist[0].merit, best.precision))
    return [replace(best, merit=merit, precision=precision)]


def _paid(best: Candidate, free: list[Candidate]) -> Candidate:
    """On the few cards with a sale, a column may have the former price or the saving."""
    for other in free if len(best.values) > 1 and best.column.spot else ():
        differing = [row for row, key in enumerate(best.summary.keys) if key != other.summary.keys[row]]
        if differing and other.column.spot and other.merit > best.merit - 3 * _NEARLY and other.fill >= best.fill:
            ours, theirs = ([_is_paid(each.column.spot[row]) for row in differing] for each in (best, other))
            if all(theirs) and not any(ours):
                return other
    return best


def _is_paid(elements: tuple[Element, ...]) -> bool:
    is_marked = not elements or marks_of(elements[0].tag, elements[0].attrs) & _NOT_PAID
    return not is_marked and any(not amount.marks & _NOT_PAID for amount in amounts_in(elements[0].node))


def _with_one_currency(own: list[Candidate]) -> list[Candidate]:
    """Where every amount of a record is in one currency, it does not matter which of them it is read from."""
    if any(len(set(keys) - {None}) > 1 for keys in zip(*(each.summary.keys for each in own), strict=True)):
        return own
    return [
        replace(each, merit=max(each.merit, each.fill / 2), precision=max(each.precision, _ONE_CURRENCY))
        for each in own
    ]


def _named_outright(query: Query, shortlist: list[Candidate]) -> list[Candidate]:
    """Where a label is the field's very name, no value under another label is the field's."""
    name = () if query.parent else words(query.field.name)
    is_link = query.field.kind is Kind.URI
    name = tuple(word for word in name if not is_link or word not in FORM_WORDS)

    def label(each: Candidate) -> tuple[str, ...]:
        column = each.column
        if column.path or column.cell.form == "clause":
            return ()
        if len(each.values) == 1:
            # One word may well label something else on a page.
            return words(each.around.label) if len(name) > 1 and not each.around.header else ()
        if is_link and name and {words(cell.text) for cell in column.cells} == {name}:
            return name
        return words(each.around.header or each.around.label * (each.has_one_label and len(column.cells) > 1))

    named = next((each for each in shortlist if label(each) == name), None)
    if not name or named is None or (best := shortlist[0]).is_taught:
        return shortlist
    if named is best:
        return [_trusted(best), *shortlist[1:]] if best.around.header and len(best.values) > 1 else shortlist
    # A column found by its place may have the label in some records and another in the rest.
    if not label(best) and words(best.around.label) != name and not is_link:
        return shortlist
    trusted = replace(named, merit=best.merit, precision=max(best.precision, named.precision))
    return [trusted, *(each for each in shortlist if each is not named and label(each) == name)]


def _with_declared_stock(shortlist: list[Candidate]) -> list[Candidate]:
    """What structured data says of stock is right however the field turns the question."""
    if shortlist and shortlist[0].column.cell.source == "subject" and shortlist[0].naming > 0:
        return [_trusted(shortlist[0]), *shortlist[1:]]
    return shortlist


def _trusted(candidate: Candidate) -> Candidate:
    return replace(candidate, merit=max(candidate.merit, _DECLARED), precision=max(candidate.precision, _DECLARED))


def _steadiest(own: list[Candidate]) -> Candidate:
    """Of columns that are nearly as good and mostly agree, the one that has the same markup in every record."""
    best = own[0]
    for other in () if best.is_taught or _is_uniform(best) else own[1:]:
        agreed = sum(map(eq, best.summary.keys, other.summary.keys)) / len(best.values)
        if other.merit > best.merit - _NEARLY and agreed >= 0.5 and other.fill >= best.fill and _is_uniform(other):
            return other
    return best


def _is_uniform(candidate: Candidate) -> bool:
    return len({cell.element.keys for cell in candidate.column.cells}) == 1


def _labelled_twin(best: Candidate, others: list[Candidate]) -> Candidate:
    """A column found by its place reads the next fact where a record lacks one. Found by its label, it does not."""
    for other in () if best.has_one_label or best.around.header else others:
        pairs = zip(best.summary.keys, other.summary.keys, strict=True)
        is_twin = all(theirs in (ours, None) for ours, theirs in pairs) and len(other.column.cells) > 1
        if (
            is_twin
            and other.has_one_label
            and other.naming > NAMED
            and other.fill > best.fill / 2
            and other.around.label.rstrip(".").isalpha()
        ):
            return other
    return best


def _own_element(best: Candidate, shortlist: list[Candidate]) -> Candidate:
    """What follows a heading runs on into the next record once it is gone. An element of its own does not."""
    if best.column.cell.form != "section" or len(best.values) == 1:
        return best
    twin = next((each for each in shortlist if each.column.cell.form == "text" and each.values == best.values), None)
    return replace(twin, merit=best.merit, precision=best.precision) if twin else best


def _tightest(best: Candidate, shortlist: list[Candidate], query: Query) -> Candidate:
    """An amount read out of a whole card is right only until a title has a number in it."""
    is_amount = query.field.kind in (Kind.NUMBER, Kind.INTEGER) or query.field.meaning.concept == "currency"
    if not is_amount or best.column.path or best.has_one_label or len(best.values) == 1:
        return best
    box = best.column.cells[0].element
    twins = [
        each
        for each in shortlist
        if each.values == best.values
        and each.column.cell.form == "text"
        and box.index <= each.column.cells[0].element.index < box.end
    ]
    tightest = max(twins, key=lambda each: each.column.cells[0].element.index, default=best)
    is_price_box = best.column.cell.form == "price" and "price" in (box.attrs.get("class") or "").lower()
    return best if is_price_box else replace(tightest, merit=best.merit, precision=best.precision)


def _fullest(best: Candidate, shortlist: list[Candidate], query: Query) -> Candidate:
    """The best column, unless another says the same and more: the time and zone, all the authors, the whole text."""
    concept = query.field.meaning.concept
    is_rough = query.field.kind in (Kind.DATE, Kind.DATE_TIME) and _is_relative(best)

    def says_more(other: Candidate) -> bool:
        pairs = [(ours, theirs) for ours, theirs in zip(best.values, other.values, strict=True) if ours is not None]
        if not all(isinstance(ours, str) and isinstance(theirs, str) for ours, theirs in pairs):
            return False
        if is_rough:
            is_its_own = other.column.cell.form == "attribute" and best.summary.overlaps(other.summary)
            return is_its_own and not _is_relative(other)
        if query.field.kind is Kind.DATE_TIME:
            is_longer = len(other.column.cell.text) > len(best.column.cell.text) and other.values != best.values
            return is_longer and all(
                ours[:16] == theirs[:16] or (_MIDNIGHT in ours and ours[:10] == theirs[:10]) for ours, theirs in pairs
            )
        if query.is_markdown and other.column.cell.form == "text" and not other.column.cell.part:
            is_named = other.naming > NAMED and other.naming >= best.naming and not other.column.path
            return is_named and other.values != best.values and all(ours in theirs for ours, theirs in pairs)
        if other.column.cell.form == "joined" and query.is_like("person") > 0.5:
            return other.column.path == best.column.path
        if other.column.cell.form == "section" and concept in ("answer", "body") and len(pairs) > 1:
            is_headed = concept == "answer" or other.column.cell.element.place & Place.HEADING > 0
            return is_headed and other.values != best.values and all(theirs.startswith(ours) for ours, theirs in pairs)
        is_prose = concept == "body" and other.column.cell.form == "prose"
        if is_prose and len(pairs) == 1 and _joins_its_like(other, best):
            return True
        is_teaser = is_prose and any(each.column.path and each.values == best.values for each in shortlist)
        return is_teaser and all(
            ours[:_OPENING].rstrip(".…") in theirs and len(theirs) > 2 * len(ours) for ours, theirs in pairs
        )

    fuller = None if best.is_taught else next(filter(says_more, shortlist), None)
    return replace(fuller, precision=max(fuller.precision, best.precision)) if fuller else best


def _joins_its_like(whole: Candidate, part: Candidate) -> bool:
    """An advert may cut a text into several like boxes."""
    first, holder = part.column.cell.element, whole.column.cell.element
    alike = [each for each in holder.children if each.lineage == first.lineage]
    if first not in alike or len(alike) < 2 or not first.attrs.get("class") or whole.merit < part.merit / 3:
        return False
    return part.summary.size < whole.summary.size <= sum(each.stop - each.start + 1 for each in alike)


def _is_relative(candidate: Candidate) -> bool:
    """`2 years ago` is only roughly the day that its tooltip gives."""
    found = find_date(candidate.column.cell.text, Context())
    return found is not None and found.relative
