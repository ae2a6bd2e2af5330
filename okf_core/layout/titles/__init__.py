"""Lines that are set like titles. Which of them are headings is for `segment` to say."""
