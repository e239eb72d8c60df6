"""What a player can do to their identity. A refusal is an `AccountError`.

Passwords are checked outside any transaction. So each change looks again, under the lock, at
whether the token or password that allowed it is still good.
"""

import hmac
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_server.accounts.access_control import TOKEN_ENDED, AccessControl, Bearer
from antehall_server.accounts.attempts import AttemptLimit
from antehall_server.accounts.codes import code_hash, new_code
from antehall_server.accounts.errors import AccountError
from antehall_server.accounts.passwords import Passwords, check_new_password
from antehall_server.cluster.releases import first_release_alive
from antehall_server.players.access import Access
from antehall_server.players.profiles import Profiles
from antehall_server.players.tokens import GUEST_CREDENTIAL, Tokens, credential_of
from antehall_server.players.usernames import parse_username, username_key
from antehall_server.protocol.errors import Code
from antehall_server.records import accounts as tables
from antehall_server.records.access import Transaction
from antehall_server.records.accounts import Account, LinkCode
from antehall_server.records.database import Records
from antehall_server.records.erasure import erase_player
from antehall_server.settings import Settings
from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable

LINK_CODE_SECONDS = 5 * 60
FAILURES_PER_NAME = 10
FAILURES_PER_ADDRESS = 50
GUEST_CHANGES_PER_ADDRESS = 200
_SIGN_UPS_PER_ADDRESS = 200
_LINK_CODE_GROUPS, _RECOVERY_CODE_GROUPS = 3, 6

_WRONG_PASSWORD = Message("That username and password do not match.")
_NOT_YOUR_PASSWORD = Message("That is not your password.")
_WRONG_RECOVERY_CODE = Message("That username and recovery code do not match.")
_WRONG_LINK_CODE = Message("That link code is wrong, used or expired. Make a new one.")


class SignedIn(Struct, frozen=True, omit_defaults=True, rename="camel"):
    player_id: str
    token: str
    username: str | None = None
    recovery_code: str | None = None


class Accounts:
    def __init__(
        self,
        settings: Settings,
        now: Callable[[], int],
        store: Store,
        records: Records,
        tokens: Tokens,
        profiles: Profiles,
        access: AccessControl,
    ) -> None:
        self._now, self._records, self._store = now, records, store
        self._tokens, self._profiles, self._access = tokens, profiles, access
        limited = not settings.no_rate_limits
        self._passwords = Passwords(limit_addresses=limited)
        limit = partial(AttemptLimit, now, store.values)
        self._by_name = limit(Message("wrong passwords for this name"), FAILURES_PER_NAME)
        self._by_address = limit(
            Message("failed attempts from your address"), FAILURES_PER_ADDRESS if limited else None
        )
        self._sign_ups = limit(
            Message("sign-ups from your address"), _SIGN_UPS_PER_ADDRESS if limited else None
        )
        self._guest_changes = limit(
            Message("changes by guests from your address"),
            GUEST_CHANGES_PER_ADDRESS if limited else None,
        )

    async def sign_up(self, guest: Bearer, typed: str, password: str, address: str) -> SignedIn:
        """Keeps the guest's id, and ends every token that they had."""
        if isinstance(username := parse_username(typed), Rejected):
            _refuse(username)
        check_new_password(password)
        await self._require_upgrade_done()
        await self._sign_ups.check(address)
        await self._sign_ups.count(address)
        player_id = guest.player_id
        hashed, recovery_code = await self._new_secrets(password, address)
        key, recovery = username_key(username), code_hash(recovery_code)
        account = Account(player_id, username, key, hashed, recovery, self._now())
        token = self._tokens.issue_session(player_id)

        def add(connection: Transaction, access: Access) -> Access:
            _require_token(guest, access)
            if tables.account_of(connection, player_id):
                raise AccountError(Code.HAS_ACCOUNT, Message("You have an account already."))
            if not tables.add_account(connection, account):
                raise AccountError(
                    Code.USERNAME_TAKEN,
                    Message("The name {username} is taken.", username=quote(username)),
                )
            return replace(access, username=username, credentials=(credential_of(token),))

        await self._access.change(player_id, add)
        return SignedIn(player_id, token, username, recovery_code)

    async def sign_in(self, username: str, password: str, address: str) -> SignedIn:
        account = await self._records.read(tables.account_named, username)
        account = await self._check_password(
            account, password, address, username_key(username), _WRONG_PASSWORD
        )
        return await self._add_session(account.player_id, lambda c, _: _require_same(c, account))

    async def sign_out(self, bearer: Bearer, address: str) -> None:
        credential = credential_of(bearer.token)
        if credential == GUEST_CREDENTIAL:
            await self._require_upgrade_done()
        await self._limit_guests(bearer, address)
        await self._access.change(bearer.player_id, lambda _, a: a.without_credential(credential))

    async def make_link_code(self, bearer: Bearer, address: str) -> tuple[str, int]:
        """The code, and when it expires. It also ends with the token that asked for it."""
        await self._require_upgrade_done()
        await self._limit_guests(bearer, address)
        code, now = new_code(_LINK_CODE_GROUPS), self._now()
        expires_at = now + LINK_CODE_SECONDS * 1000
        link = LinkCode(code_hash(code), bearer.player_id, credential_of(bearer.token), expires_at)
        await self._records.write(tables.add_link_code, link, now)
        return code, expires_at

    async def use_link_code(self, typed: str, address: str) -> SignedIn:
        await self._by_address.check(address)
        link = await self._records.read(tables.find_link_code, code_hash(typed), self._now())
        if not link:
            await self._fail(address, _WRONG_LINK_CODE)

        def use(connection: Transaction, access: Access) -> None:
            is_unused = tables.use_link_code(connection, link.code_hash)
            if not is_unused or link.credential not in access.credentials:
                raise AccountError(Code.BAD_CREDENTIALS, _WRONG_LINK_CODE)

        return await self._add_session(link.player_id, use)

    async def change_password(
        self, bearer: Bearer, password: str, new_password: str, address: str
    ) -> SignedIn:
        check_new_password(new_password)
        if not (account := await self._records.read(tables.account_of, bearer.player_id)):
            raise AccountError(
                Reason.NOT_ALLOWED, Message("A guest has no password. Sign up first.")
            )
        await self._confirm(account, password, address)
        return await self._set_password(account, new_password, bearer.token, address)

    async def recover(self, username: str, code: str, new_password: str, address: str) -> SignedIn:
        """Not limited by name, so that nobody can keep a player out by guessing wrongly."""
        check_new_password(new_password)
        await self._by_address.check(address)
        account = await self._records.read(tables.account_named, username)
        if not (account and hmac.compare_digest(account.recovery_hash, code_hash(code))):
            await self._fail(address, _WRONG_RECOVERY_CODE)
        if refusal := (await self._access.load(account.player_id)).banned(self._now()):
            _refuse(refusal)
        await self._by_name.forget(account.username_key)
        token = self._tokens.issue_session(account.player_id)
        return await self._set_password(account, new_password, token, address)

    async def delete(self, bearer: Bearer, password: str, address: str) -> None:
        """A guest needs no password. The id stays, with no token and no name."""
        player_id = bearer.player_id
        await self._require_upgrade_done()
        await self._limit_guests(bearer, address)
        if account := await self._records.read(tables.account_of, player_id):
            await self._confirm(account, password, address)

        def erase(connection: Transaction, access: Access) -> Access:
            _require_token(bearer, access)
            erase_player(connection, player_id)  # First, for the same order of locks as recording.
            tables.delete_account(connection, player_id)
            return Access(credentials=())

        await self._access.change(player_id, erase)
        with suppress(StoreUnavailable):  # It then expires like any other.
            await self._profiles.forget(player_id)

    async def _confirm(self, account: Account, password: str, address: str) -> None:
        """For a sender who is signed in, and whom strangers' guesses must not lock out."""
        own = f"Own {account.player_id}"  # No username's key has a capital letter.
        await self._check_password(account, password, address, own, _NOT_YOUR_PASSWORD)

    async def _check_password(
        self, account: Account | None, password: str, address: str, name: str, wrong: Message
    ) -> Account:
        """Failures are counted under `name`."""
        # Inside the turn, so that guesses which come together are counted before the next is made.
        async with self._passwords.turn(address):
            await self._by_address.check(address)
            await self._by_name.check(name)
            if not (account and await self._passwords.matches(account.password_hash, password)):
                await self._by_name.count(name)
                await self._fail(address, wrong)
        return account

    async def _limit_guests(self, bearer: Bearer, address: str) -> None:
        """A guest costs nothing to make, and a change to their access is stored for good."""
        if not bearer.access.username:
            await self._guest_changes.check(address)
            await self._guest_changes.count(address)

    async def _fail(self, address: str, message: Message) -> NoReturn:
        await self._by_address.count(address)
        raise AccountError(Code.BAD_CREDENTIALS, message)

    async def _new_secrets(self, password: str, address: str) -> tuple[str, str]:
        """The password's hash, and a recovery code."""
        async with self._passwords.turn(address):
            return await self._passwords.hash(password), new_code(_RECOVERY_CODE_GROUPS)

    async def _set_password(
        self, account: Account, password: str, token: str, address: str
    ) -> SignedIn:
        """Ends every token but this one, and the recovery code."""
        hashed, recovery_code = await self._new_secrets(password, address)
        changed = replace(account, password_hash=hashed, recovery_hash=code_hash(recovery_code))

        def update(connection: Transaction, access: Access) -> Access:
            _require_same(connection, account)
            tables.update_account(connection, changed)
            return replace(access, credentials=(credential_of(token),))

        await self._access.change(account.player_id, update)
        return SignedIn(account.player_id, token, account.username, recovery_code)

    async def _add_session(
        self, player_id: str, confirm: Callable[[Transaction, Access], None]
    ) -> SignedIn:
        token, now = self._tokens.issue_session(player_id), self._now()

        def add(connection: Transaction, access: Access) -> Access:
            confirm(connection, access)
            if refusal := access.banned(now):
                _refuse(refusal)
            return access.with_credential(credential_of(token))

        return SignedIn(player_id, token, (await self._access.change(player_id, add)).username)

    async def _require_upgrade_done(self) -> None:
        """A node of the first release accepts a guest token that has ended, and no other kind."""
        if await first_release_alive(self._store):
            message = Message(
                "This is off while a node of Antehall 0.1 is running. Try after the upgrade."
            )
            raise AccountError(Code.UPGRADING, message)


def _refuse(refusal: Rejected) -> NoReturn:
    raise AccountError(refusal.code, refusal.message)


def _require_token(bearer: Bearer, access: Access) -> None:
    if credential_of(bearer.token) not in access.credentials:
        _refuse(TOKEN_ENDED)


def _require_same(connection: Transaction, account: Account) -> None:
    if tables.account_of(connection, account.player_id) != account:
        raise AccountError(Code.BAD_CREDENTIALS, Message("The password has just been changed."))
