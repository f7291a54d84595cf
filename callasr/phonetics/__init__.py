"""Phones, the dictionary, and guessed pronunciations."""
