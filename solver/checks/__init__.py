"""Looks for faults in a puzzle before it is handed out."""

from solver.checks.fault import Fault, FaultKind

__all__ = ["Fault", "FaultKind"]


def check_notes(findings: tuple[Fault, ...], missing: object, puzzle: object) -> list[str]:
    return [f"{fault.masked_word} {fault.complaint}." for fault in findings]
