"""The store: records and pictures in one SQLite file. It knows nothing of the pages, the workers or Flask."""
