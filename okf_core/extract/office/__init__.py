"""What Word, Excel and PowerPoint files share: drawn text, charts and number formats."""
