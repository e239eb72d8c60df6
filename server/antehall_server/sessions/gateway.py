"""The side of a node that faces clients: its open sessions, and whether it should get more."""

from antehall_server.cluster.relay import Relay
from antehall_server.protocol.errors import Close
from antehall_server.sessions.services import Services
from antehall_server.sessions.session import Session
from antehall_server.transport.socket import Socket
from antehall_server.transport.write_scheduler import WriteScheduler


class Gateway:
    def __init__(self, services: Services, relay: Relay) -> None:
        self.services = services
        self.sessions: dict[Session, None] = {}
        self.write_scheduler = WriteScheduler()
        self.draining = False
        self._relay, self._paused = relay, False

    @property
    def unready_reason(self) -> str | None:
        """Why this node should not be sent players."""
        if self.draining:
            return "draining"
        if not self.services.membership.healthy:
            return "the store is away"
        return None if self._relay.subscribed.is_set() else "the relay is down"

    def connect(self, socket: Socket, address: str, language: str = "") -> Session:
        session = Session(self.services, socket, address, language)
        self.sessions[session] = None
        if self._paused:
            session.close(Close.RESTARTING, "restarting")
        return session

    def disconnect(self, session: Session) -> None:
        del self.sessions[session]
        session.on_closed()

    def pause(self) -> None:
        """Lets the commands under way finish, and begins no other."""
        self._paused = True
        for session in self.sessions:
            session.pause()

    def is_idle(self) -> bool:
        return not any(session.job for session in self.sessions)

    def close_all(self) -> None:
        for session in list(self.sessions):
            session.close(Close.RESTARTING, "restarting")
