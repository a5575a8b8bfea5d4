"""The page on which people find the words themselves."""
