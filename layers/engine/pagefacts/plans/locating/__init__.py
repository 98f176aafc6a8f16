"""Where a value is: the elements, or the place in a payload, that a locator points at."""
