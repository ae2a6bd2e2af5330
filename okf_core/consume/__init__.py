"""Concepts to a payload, through `index`, `rank` and `payload`."""
