"""Base classes that several kinds share: two states, a table of hypotheses, a question."""
