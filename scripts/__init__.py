"""Commands that write generated source."""
