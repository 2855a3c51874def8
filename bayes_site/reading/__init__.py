"""From files to checked documents, labs and values."""
