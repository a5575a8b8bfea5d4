"""Keeps puzzles, and finds them by their keys."""
