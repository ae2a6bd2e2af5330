"""Where a plan may be wrong, and how likely that is: what the hints about boundaries rest on."""
