"""An SMTP server on loopback that delivers to the Maildirs that Dovecot serves.

`run` starts it with the folder of its certificates, and describes the variables read here.
"""

import asyncio
import base64
import mailbox
import os
import ssl
import sys
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

MAIL_DIR = Path(os.environ["FTPBEM_TEST_MAIL_DIR"])
PASSWORD = os.environ["FTPBEM_TEST_PASSWORD"]
MAILDIRS = {f"{folder.name}@example.org": folder for folder in MAIL_DIR.iterdir()}
BUSY = "busy@example.org"


def sign_in(user: str, password: str) -> AuthResult:
    """Accepts any account with the one password."""
    return AuthResult(success=user in MAILDIRS and password == PASSWORD, handled=False)


def authenticate(
    server: SMTP, session: Session, envelope: Envelope, mechanism: str, data: LoginPassword
) -> AuthResult:
    """Checks AUTH PLAIN and AUTH LOGIN."""
    return sign_in(data.login.decode(), data.password.decode())


class Handler:
    """aiosmtpd finds these hooks by their names."""

    async def auth_XOAUTH2(self, server: SMTP, args: list[str]) -> AuthResult:
        """Takes the password as the bearer token."""
        user, token, *_ = base64.b64decode(args[1]).decode().split("\x01")
        return sign_in(user.removeprefix("user="), token.removeprefix("auth=Bearer "))

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        """Accepts the accounts, puts off one address and refuses the rest."""
        if address.lower() == BUSY:
            return "451 4.2.1 Mailbox busy, try again later"
        if address.lower() not in MAILDIRS:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address.lower())
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        """Adds the message to each recipient's Maildir, unless a test has asked for refusals."""
        if any((MAILDIRS[address] / "refuse").exists() for address in envelope.rcpt_tos):
            return "554 5.7.1 Message rejected as spam"
        sender = (envelope.mail_from or "").strip("<>")
        message = f"Return-Path: <{sender}>\r\n".encode() + (envelope.original_content or b"")
        for address in envelope.rcpt_tos:
            mailbox.Maildir(MAILDIRS[address]).add(message.replace(b"\r\n", b"\n"))
        return "250 OK"


async def serve(certificates: Path) -> None:
    """Listens with implicit TLS on one port and STARTTLS on two others, until killed."""

    async def listen(port_name: str, certificate: str, *, starttls: bool) -> None:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        stem = certificates / certificate
        tls.load_cert_chain(f"{stem}.pem", f"{stem}.key")

        def session() -> SMTP:
            return SMTP(
                Handler(),
                hostname="localhost",
                tls_context=tls if starttls else None,
                require_starttls=starttls,
                # aiosmtpd does not notice implicit TLS.
                auth_require_tls=starttls,
                auth_required=True,
                authenticator=authenticate,
            )

        port = int(os.environ[f"FTPBEM_TEST_SMTP_{port_name}_PORT"])
        await loop.create_server(session, "127.0.0.1", port, ssl=None if starttls else tls)

    loop = asyncio.get_running_loop()
    await listen("TLS", "server", starttls=False)
    await listen("STARTTLS", "server", starttls=True)
    await listen("SELF_SIGNED", "self-signed", starttls=True)
    await loop.create_future()


if __name__ == "__main__":
    asyncio.run(serve(Path(sys.argv[1])))
