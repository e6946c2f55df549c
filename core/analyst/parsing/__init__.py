"""From one line of mentions to the Plans that it can mean."""
