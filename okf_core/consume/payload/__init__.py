"""Step 3: the best passages that fit the budget, and why the rest were withheld."""
