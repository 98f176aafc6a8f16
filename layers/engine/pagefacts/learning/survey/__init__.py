"""What a page holds, whatever the schema: its elements, and everything that can be read from each."""
