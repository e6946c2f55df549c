"""Puts a line's phrases together as the steps of a Plan."""
