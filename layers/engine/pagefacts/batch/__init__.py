"""Jobs: an object dropped in S3 is split into chunks, which workers turn into one result line a page."""

from pagefacts.batch.state.jobs import JobStore

__all__ = ["JobStore"]
