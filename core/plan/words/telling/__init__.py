"""A teller for each shape of result. Each gives None for a result that is not its own."""
