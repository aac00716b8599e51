"""What every screen stands on: the program, the base screen and its widgets."""
