"""Whole jobs in one process: a list's pages, their details, and the pages that sitemaps and feeds stand for."""
