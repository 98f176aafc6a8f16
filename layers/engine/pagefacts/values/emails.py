"""Email addresses."""

from urllib.parse import unquote

from pagefacts.values.patterns import lazy

_ADDRESS = lazy(r"(?<![\w.%+'-])'?(\w[\w.%+'-]{0,63}@(?:[^\W_][\w-]{0,62}\.){1,8}([^\W\d_]{2,24}))(?![\w@])")
_SPELLED_AT = lazy(r"(?i) ?[(\[{](?:at|ät)[)\]}] ?|＠")
_SPELLED_DOT = lazy(r"(?i) ?[(\[{](?:dot|punkt)[)\]}] ?")
_FILE_ENDINGS = frozenset({"png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "js", "css"})


def read_email(text: str) -> str | None:
    if text[:7].lower() == "mailto:":
        text = unquote(text[7:].partition("?")[0])
    elif text.startswith(("http:", "https:", "/")):
        return None
    elif "@" not in text and _SPELLED_AT.search(text):
        text = _SPELLED_DOT.sub(".", _SPELLED_AT.sub("@", text))
    found = _ADDRESS.search(text) if "@" in text else None
    # `logo@2x.png` has the shape of an address.
    return found[1] if found and found[2].lower() not in _FILE_ENDINGS else None
