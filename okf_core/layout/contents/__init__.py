"""Printed tables of contents: lines that are shaped like one, and whose titles are in the text."""
