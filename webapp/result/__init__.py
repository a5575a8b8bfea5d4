"""What the pages of a solved puzzle show."""
