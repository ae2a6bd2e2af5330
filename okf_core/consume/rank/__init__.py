"""Step 2: the concepts that match a question, in order."""
