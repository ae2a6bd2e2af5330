"""What a user can do with a project, a file for each command."""
