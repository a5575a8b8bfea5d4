"""What concerns all the puzzles of one file."""
