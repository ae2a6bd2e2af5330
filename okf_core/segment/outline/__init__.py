"""Step 3: the witnesses weighed into cuts, each with its depth."""
