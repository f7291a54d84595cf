"""What the two listeners make of a recording, and how well any sentence fits that."""
