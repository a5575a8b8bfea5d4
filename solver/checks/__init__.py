"""Looks for faults in a puzzle before it is handed out."""

from solver.checks.fault import Fault, FaultKind

__all__ = ["Fault", "FaultKind"]
