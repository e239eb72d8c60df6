"""The names of keys and channels. docs/operations.md says what each holds."""


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.registry = f"{prefix}{{nodes}}"
        self.public_rooms = f"{prefix}public"
        self.tickets = f"{prefix}{{tickets}}"

    def room(self, code: str) -> str:
        return f"{self.prefix}room:{{{code}}}"

    def tracked(self, process: str) -> str:
        return f"{self.registry}:rooms:{process}"

    def channel(self, process: str) -> str:
        return f"{self.prefix}relay:{process}"
