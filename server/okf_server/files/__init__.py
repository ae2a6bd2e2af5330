"""What the other files of a project offer, one module for each kind of file."""
