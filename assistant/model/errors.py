"""Failures that users are told about. Each message says what happened, where, and what to do."""


class ForewordError(Exception):
    """Its message is shown as it is, with no traceback."""


class InputError(ForewordError):
    """A file, option or answer cannot be used, or a file cannot be written."""


class EngineError(ForewordError):
    """An engine or its model could not be reached."""


class Unobtainable(EngineError):
    """A model's download was refused, not found or unusable. That of another may work."""
