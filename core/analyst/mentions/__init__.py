"""What each stretch of a question may mean, and the lines of mentions that cover it."""
