"""Requests of more than one page: the pages of a list, and the pages that its records link to."""
