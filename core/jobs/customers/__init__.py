"""Who the business rests on, and who is new, comes back or has gone."""
