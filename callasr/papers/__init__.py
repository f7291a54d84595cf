"""The two papers' experiments, run again on the task's data and laid out as the papers' tables."""
