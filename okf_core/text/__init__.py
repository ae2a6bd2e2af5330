"""Questions about strings alone: labels, hyphens, sentences, titles, the words of each language."""
