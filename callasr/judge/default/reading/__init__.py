"""From the words of an answer to the sentence that the learner meant to give."""
