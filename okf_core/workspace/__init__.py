"""A folder of sources, with its settings, cache and workers. Import each from its own module."""
