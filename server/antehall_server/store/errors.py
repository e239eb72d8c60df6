class StoreUnavailable(Exception):
    """The store did not answer, or refused. A write may or may not have happened."""


class StoreUnusable(Exception):
    """The store cannot be opened. The message is one line for the operator."""
