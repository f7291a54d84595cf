"""From an utterance's hypotheses to accept or reject."""
