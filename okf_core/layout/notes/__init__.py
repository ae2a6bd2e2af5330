"""Notes: where they stand, what calls them, and which section they go to."""
