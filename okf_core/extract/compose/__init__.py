"""Blocks of styled text as Markdown lines. Every reader of a structured format ends here."""
