"""The product's words as frozen records. Import each from its own module."""
