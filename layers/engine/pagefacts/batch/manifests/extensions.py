"""The kinds of file that start a job."""

SAVED_PAGES = ("html", "htm", "xhtml", "mhtml", "mht")
SITEMAPS = ("xml", "rss", "atom")
EXTENSIONS = ("txt", "csv", "tsv", "jsonl", "json", *SITEMAPS, *SAVED_PAGES)


def known_extension(key: str) -> str | None:
    _, dot, extension = key.lower().removesuffix(".gz").rpartition(".")
    return extension if dot and extension in EXTENSIONS else None
