"""What labelled answers add to the judge."""
