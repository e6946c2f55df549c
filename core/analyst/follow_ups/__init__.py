"""Questions that lean on the last answer."""
