"""How questions with known answers fare."""
