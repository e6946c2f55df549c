"""The controls that edit a Plan. Each hands back what it was given until a person changes it."""
