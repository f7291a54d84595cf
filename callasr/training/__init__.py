"""What the training of different networks shares."""
