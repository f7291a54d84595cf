"""Setting an answer against its exercise's responses. Nothing here depends on labels."""
