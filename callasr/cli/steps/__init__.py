"""The commands that the recipes call."""
