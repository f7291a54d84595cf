"""The HTTP service and the practice page."""
