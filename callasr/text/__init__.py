"""The one text normaliser, and the pattern language of courses."""
