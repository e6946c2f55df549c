"""Jobs whose result is a file."""
