"""Concepts as passages within a number of tokens, for vector stores."""
