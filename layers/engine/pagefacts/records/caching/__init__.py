"""The selector cache as a request sees it: what is stored, what may answer, and what is kept afterwards."""
