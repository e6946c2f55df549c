"""A figure over time: running totals, change on the period before or on last year, averages."""
