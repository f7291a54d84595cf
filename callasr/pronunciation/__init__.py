"""Scoring how a text was pronounced, and when each of its words and phones was said."""
