"""A concept's body in the parts that are ranked, delivered and exported."""
