"""The search engine: a grid and words in, arrays of hits out."""
