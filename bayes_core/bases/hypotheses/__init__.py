"""What the labs about a table of hypotheses share."""
