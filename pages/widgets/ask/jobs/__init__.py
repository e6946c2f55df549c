"""Jobs on the page: the buttons that offer them, and their forms."""
