"""Blocks to a Draft: where sections start, and why. `draft` has the steps."""
