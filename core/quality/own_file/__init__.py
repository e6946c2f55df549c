"""Marks in the person's own .xlsx file. Its XML is edited in place, so all else stays as it is."""
