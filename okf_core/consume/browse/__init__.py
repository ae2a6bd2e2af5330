"""Looking through concepts without a question, a budget at a time."""
