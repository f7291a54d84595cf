"""Training the grammar tagger, on right sentences and copies of them spoilt with learners' mistakes."""
