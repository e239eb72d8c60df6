"""Keeps other sites' pages from opening sockets in a visitor's name."""

from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_allowed(origin: str | None, host_header: str, allowed: str) -> bool:
    """Only browsers send an origin, so a client without one is let in."""
    listed = [entry.strip() for entry in allowed.split(",") if entry.strip()]
    if origin is None or "*" in listed:
        return True
    if (site := _site(origin)) is None:
        return False
    # The scheme is the page's: behind a proxy that ends TLS, ours is another.
    scheme = site[0]
    return any(
        site == _site(entry if "://" in entry else f"{scheme}://{entry}")
        for entry in (host_header, *listed)
    )


def _site(url: str) -> tuple[str, str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname else None
