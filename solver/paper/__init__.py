"""Solutions -> one PDF: a sheet to hand out for each puzzle, and then their answer keys."""
