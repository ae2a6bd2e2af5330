"""A Draft with a person's fixes and the options applied. `settle` has the steps."""
