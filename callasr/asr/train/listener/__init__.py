"""Fitting the second listener to learners, and teaching it to leave their mistakes alone."""
