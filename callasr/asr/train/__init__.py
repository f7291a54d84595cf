"""Training and tuning acoustic models."""
