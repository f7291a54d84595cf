"""Two models of English on one pretrained encoder: what a sentence means, and whether its grammar is right."""
