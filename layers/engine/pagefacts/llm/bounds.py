"""What one call to a model may cost."""

MAX_OUTPUT_TOKENS = 4096
MAX_THINKING_TOKENS = 12_288
"""More room for a model whose thinking counts against its limit."""
CONNECT_SECONDS = 5
ANSWER_SECONDS = 120
