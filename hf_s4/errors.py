"""The error that stands for a user's mistake."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause; the command line prints it and exits 2."""
