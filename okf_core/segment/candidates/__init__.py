"""Step 1: the titles that may be headings."""
