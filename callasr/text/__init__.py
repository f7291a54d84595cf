"""English text: the one normaliser, numbers, slots, contractions and typical mistakes."""
