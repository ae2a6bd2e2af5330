"""Cut documents into Open Knowledge Format bundles."""

__version__ = "0.1.0"
