"""Practice problems: their seeds, slips and stories, and the reading and marking of an answer."""
