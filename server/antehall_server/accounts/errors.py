from antehall_engine.rejection import Message, Rejected


class AccountError(Exception):
    """What was asked for is refused. Raised inside a transaction, it also undoes that."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.refusal = Rejected(code, message)
