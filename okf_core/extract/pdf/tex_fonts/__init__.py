"""What TeX's fonts have at each code, and which of them a font of bitmaps is."""
