"""What turns samples into frames: one module for each family of pretrained encoders."""
