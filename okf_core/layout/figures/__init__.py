"""Where the charts, diagrams and pictures of a page are, and which lines are their labels."""
