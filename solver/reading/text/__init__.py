"""Text, and the Lines of a document -> puzzles and word lists."""
