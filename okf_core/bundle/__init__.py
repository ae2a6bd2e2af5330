"""Concepts to and from disk, as an Open Knowledge Format bundle."""
