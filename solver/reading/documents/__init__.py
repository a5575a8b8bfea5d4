"""Bytes -> Lines, with a small file for each kind of document."""
