"""What is unpaid on a date, and for how long."""
