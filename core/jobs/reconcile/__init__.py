"""Two lists side by side: what pairs up, what is left, and the bridge between their totals."""
