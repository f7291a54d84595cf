"""Arguments, progress and exit codes. One module per command."""
