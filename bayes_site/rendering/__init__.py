"""From documents to pages."""
