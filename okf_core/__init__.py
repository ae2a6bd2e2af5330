"""Cut documents into Open Knowledge Format bundles."""
