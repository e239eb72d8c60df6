class OperationError(Exception):
    """What was asked for cannot be done. The message is one line for the operator."""
