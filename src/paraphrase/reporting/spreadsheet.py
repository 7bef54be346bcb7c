"""Keeps text in a CSV file from running as a formula in a spreadsheet."""

import re

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def guard(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would evaluate (OWASP, "CSV Injection")."""
    formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if formula and not _NUMBER.fullmatch(text) else text
