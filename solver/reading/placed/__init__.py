"""Text that has a place on a page, from a PDF or a picture alike -> each grid's list and title."""
