"""What goes wrong through no fault of the program."""


class InputError(ValueError):
    """Bad input. The message names the cause and the place, and is fit to show as it is."""


class JobError(RuntimeError):
    """Work was cut short from outside. The message is fit to show as it is."""


class IllegalMove(InputError):
    """A move that the rules refuse. The message says why."""
