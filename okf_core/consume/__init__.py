"""Concepts to a payload: index, rank, quota, pack, explain, evaluate, skill."""
