"""Scanned pages as lines with boxes: `recognising` reads one picture, and `pages` sets them all."""
