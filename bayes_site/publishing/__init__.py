"""From pages to files, on disk or from the preview server."""
