"""JATS, BITS and NISO-STS."""
