"""Displayed formulas in print: which lines they hold, and in what order those are read."""
