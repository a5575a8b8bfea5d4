"""Runs the server: who may ask, and where the work is done."""
