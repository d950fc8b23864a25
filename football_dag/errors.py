"""The errors that are part of normal use, as opposed to bugs."""


class UserError(Exception):
    """A mistake that the user can mend. The message says what it is and where."""


class NotEnoughData(UserError):
    """A model has too little to go on. A build skips it and keeps the message as the reason."""
