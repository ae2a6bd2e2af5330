"""The close reading of a page: where each character stands, and how it is marked."""
