"""Feedback on a rejected answer: the smallest repair of the learner's own sentence."""
