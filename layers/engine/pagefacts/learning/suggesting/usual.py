"""The fields that a kind of record often has, though no label says so."""

from pagefacts.learning.scopes import Group
from pagefacts.learning.survey.totals import MONEY_SIGN
from pagefacts.learning.survey.whole import Survey

Shorthand = dict[str, str]

_LINKS = {"url": "uri?", "image": "uri?"}
_GOODS = {"title": "string", "brand": "string?", "price": "number", "former_price": "number?", "in_stock": "boolean?"}
_GOODS |= {"rating": "number?", "review_count": "integer?", "description": "string?"}
_ENTRIES = {"title": "string", "author": "string?", "date": "date?", "time": "string?", "category": "string?"}
_ENTRIES |= {"location": "string?", "rating": "number?", "comment_count": "integer?", "description": "string?"}
_POSTS = {"author": "string", "date": "date?", "body": "string", "url": "uri?"}
_PRODUCT = _GOODS | {"currency": "string?", "sku": "string?", "image": "uri?"}
_HEADING = {"title": "string", "description": "string?"}
_ARTICLE = _HEADING | {"author": "string?", "date": "date?", "image": "uri?", "body": "string?"}
EVERY_USUAL = _LINKS | _ENTRIES | _POSTS | _ARTICLE | _PRODUCT

_JUDGED = 50
_SHORTEST_POST = 80
_SHORTEST_ARTICLE = 1000
_NEAR_HEADLINE = 600


def usual_of_page(survey: Survey, page_type: str, is_about_one: bool) -> Shorthand:
    if not is_about_one:
        return _HEADING
    start = survey.totals.headline.start
    is_article = page_type == "article" and len(survey.outline.text) > _SHORTEST_ARTICLE
    is_priced = not is_article and MONEY_SIGN.search(survey.outline.text, start, start + _NEAR_HEADLINE)
    return _PRODUCT if is_priced or page_type == "product" else _ARTICLE


def usual_of_list(survey: Survey, group: Group, page_type: str) -> Shorthand:
    if not group.records:
        # A payload names all of its values.
        return {"title": "string"} | _LINKS

    def typical(name: str) -> int:
        counts = survey.totals.count(name)
        totals = sorted(sum(int(counts[each.index]) for each in record) for record in group.records[:_JUDGED])
        return totals[len(totals) // 2]

    if page_type == "forum" and typical("text") - typical("link_text") > _SHORTEST_POST:
        return _POSTS
    return (_GOODS if typical("money") else _ENTRIES) | _LINKS
