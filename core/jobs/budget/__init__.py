"""A budget or a target against what happened, whatever the grain of each."""
