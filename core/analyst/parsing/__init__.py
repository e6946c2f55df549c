"""Rules that turn neighbouring mentions into figures and tests. `phrases` runs them in order."""
