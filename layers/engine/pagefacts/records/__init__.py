"""Typed records from a page: the order of work, from the request to the result."""

from pagefacts.records.pipeline import Services, extract_records
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.site import site_of

__all__ = ["RecordsRequest", "RecordsResult", "Services", "extract_records", "site_of"]
