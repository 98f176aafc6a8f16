"""What the model is told about fields, columns and groups, as rows of numbers."""
