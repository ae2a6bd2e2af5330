"""Passages as vectors, for `--semantic`. They need the extra of that name."""
