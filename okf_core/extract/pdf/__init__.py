"""The PDF reader, on PDFium."""
