"""Word error rate and the shared task's scores."""
