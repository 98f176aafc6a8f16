"""From a chunk to its result lines, at a pace that its sites allow."""
