"""A Draft with a person's fixes and the options applied. `steps` lists them."""
