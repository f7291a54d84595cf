"""The recogniser: lexicon, acoustic models, graph, search and rescoring."""
