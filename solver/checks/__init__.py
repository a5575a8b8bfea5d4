"""Looks for faults in a puzzle before it is handed out."""

from solver.checks.fault import Fault

__all__ = ["Fault"]
