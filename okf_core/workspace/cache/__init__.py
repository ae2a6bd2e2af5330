"""What is kept of sources between calls: in memory, and in the user's cache folder."""
