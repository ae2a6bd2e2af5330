"""A folder of sources: its settings, its files, its sidecars and their plans."""
