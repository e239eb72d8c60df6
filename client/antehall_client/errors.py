"""What a client raises."""


class AntehallError(Exception):
    """The base of every error here."""


class Refused(AntehallError):
    """The server said no, and changed nothing. Branch on `code`; show `message`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Unanswered(AntehallError, TimeoutError):
    """No readable answer came in time. A command took effect once or not at all: see the view."""


class RolledBack(AntehallError):
    """The server's store lost data, and the room went back to an earlier state."""


class Unreachable(AntehallError, ConnectionError):
    """None of the URLs gave a first connection, or answered an HTTP request."""


class Closed(AntehallError):
    """The client is not connected, and will not be again."""


class Replaced(Closed):
    """A newer socket with the same token took this client's seat."""
