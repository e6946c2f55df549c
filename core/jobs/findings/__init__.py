"""What stands out in a table: a few stories, each tested against chance and told from a Plan."""
