"""Formulas that a file declares, as LaTeX."""
