"""The routes, a blueprint for each page."""
