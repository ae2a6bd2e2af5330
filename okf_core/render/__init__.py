"""Plan to Concepts, in memory."""
