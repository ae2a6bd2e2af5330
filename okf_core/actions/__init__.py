"""The fixes on offer at a line, and the rules that a line suggests."""
