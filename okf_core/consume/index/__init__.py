"""Step 1: concepts as words, in an SQLite index."""
