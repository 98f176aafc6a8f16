"""Which keys stand for which fields. Names here are normalised: lower case, with no separators."""

from collections.abc import Mapping

from pagefacts.schema import Kind

# `product_name` is a name, and `brand_name` a brand.
SUBJECT_PREFIXES = ("product", "item", "article", "post", "page", "job", "event", "recipe", "book", "course", "main")
FORM_SUFFIXES = ("name", "url", "list", "text")

# Where a key holds an object and the field wants a scalar: the keys that hold the object's own value, best first.
_QUANTITY = ("@value", "value", "ratingValue", "amount", "price", "lowPrice", "minValue", "average")
_MOMENT = ("@value", "value", "date", "iso")
VALUE_KEYS: Mapping[Kind, tuple[str, ...]] = {
    Kind.STRING: ("@value", "name", "text", "title", "displayName", "label", "rendered", "value"),
    Kind.URI: ("url", "contentUrl", "src", "href", "@id"),
    Kind.NUMBER: _QUANTITY,
    Kind.INTEGER: _QUANTITY,
    Kind.BOOLEAN: ("@value", "@id", "value"),
    Kind.DATE: _MOMENT,
    Kind.DATE_TIME: _MOMENT,
    Kind.EMAIL: ("@value", "email"),
}
TOP_OF_RANGE_KEYS = ("maxValue", "highPrice", "max")
PASSAGE_KEYS = ("text", "itemListElement", "name")
PLACE_KEYS = ("name", "address", "addressLocality")

# Every kind of thing has these, so below a node they describe something else.
GENERIC_KEYS = frozenset({"name", "title", "headline", "description", "text", "url", "image", "id", "type", "value"})
# What these hold is another thing, not a part of the node that mentions it.
FOREIGN_KEYS = frozenset(
    [
        "author",
        "creator",
        "publisher",
        "provider",
        "seller",
        "brand",
        "manufacturer",
        "review",
        "reviews",
        "comment",
        "comments",
        "isrelatedto",
        "issimilarto",
        "isaccessoryorsparepartfor",
        "isconsumablefor",
        "itemlistelement",
        "breadcrumb",
        "breadcrumbs",
        "ispartof",
        "haspart",
        "mainentityofpage",
        "potentialaction",
        "video",
        "image",
        "logo",
        "citation",
        "mentions",
        "about",
        "subjectof",
        "shippingdetails",
        "hasmerchantreturnpolicy",
        "related",
        "relatedproducts",
        "recommendations",
        "suggestedanswer",
        "acceptedanswer",
    ]
)
