"""One self-contained HTML file that shows verdicts and word errors to teachers and researchers."""
