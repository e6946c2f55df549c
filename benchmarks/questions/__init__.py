"""Model-labelled office questions over generated tables, and their scorer."""
