"""Lightweight markup other than CommonMark. Each is read line for line, as it is typed."""
