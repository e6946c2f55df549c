"""Who is let in, and under which name their work is kept."""

import hashlib
from ipaddress import ip_address

from schemas.message import SheetproofError, msg
from schemas.settings import Settings

BROWSER_COOKIE = "sheetproof_browser"


class UnsafeAddressError(SheetproofError):
    pass


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_safe_address(settings: Settings, host: str | None) -> None:
    if settings.access == "local" and not is_loopback(host):
        raise UnsafeAddressError(
            msg(
                "To listen on {host}, set SHEETPROOF_ACCESS to oidc (sign-in) or demo. "
                "Otherwise anyone who can reach it would see your files.",
                host=host or "0.0.0.0",
            )
        )


def signed_in_owner(issuer: str, subject: str) -> str:
    """An e-mail address can pass to someone else; the provider's own id does not."""
    return f"oidc:{issuer} {subject}"


def demo_owner(browser_secret: str) -> str:
    return f"demo:{hashlib.sha256(browser_secret.encode()).hexdigest()}"


def is_listed_operator(settings: Settings, email: str) -> bool:
    listed = {address.strip().casefold() for address in settings.operators.split(",")}
    return bool(email) and email.casefold() in listed
