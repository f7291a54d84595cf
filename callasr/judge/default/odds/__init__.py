"""From what a comparison shows to the odds that the answer is right."""
