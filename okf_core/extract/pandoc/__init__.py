"""OpenDocument text and RTF, which pandoc reads, and what must be carried through it."""
