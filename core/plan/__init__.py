"""Plans: checked against the Meaning, then rendered as pandas, as words and as formulas."""
