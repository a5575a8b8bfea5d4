"""Draws puzzles and trains the letter network on them. It needs the extra `train`, and is not installed."""
