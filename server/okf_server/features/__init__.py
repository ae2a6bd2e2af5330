"""What a source or its reading view offers, one file for each LSP feature."""
