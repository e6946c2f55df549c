"""Whole office jobs: each is a function from a few typed parameters to a Plan."""
