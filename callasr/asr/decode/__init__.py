"""From samples to lattices and scored hypotheses."""
