"""Passages as vectors, for `--semantic`. Only this folder needs the extra of that name."""
