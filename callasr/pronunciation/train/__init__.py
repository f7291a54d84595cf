"""Training the pronunciation scorer on speechocean762, and measuring it."""
