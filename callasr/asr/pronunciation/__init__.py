"""Scoring the pronunciation of aligned words, from the passes that decoding makes anyway."""
