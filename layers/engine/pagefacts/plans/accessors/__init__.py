"""What is read from an element, and which part of that is kept."""
