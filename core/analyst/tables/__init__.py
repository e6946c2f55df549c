"""A table as a question sees it: what can be named, and how it is laid out for a Plan."""
