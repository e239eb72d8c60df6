from antehall_server.store.errors import StoreUnavailable, StoreUnusable


class RecordsUnavailable(StoreUnavailable):
    """The database did not answer, or refused. A write may or may not have happened."""


class RecordsUnusable(StoreUnusable):
    """The database cannot be opened. The message is one line for the operator."""


class NoRecords(Exception):
    """This service has no records database."""
