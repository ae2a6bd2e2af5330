"""What opens a title or a list item: its number or its bullet."""
