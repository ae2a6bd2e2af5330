"""From an Extraction to a Plan: witnesses are weighed into a Draft, and fixes settle it."""
