"""Learning from a reverse proxy who asked, and how. It works the same under waitress and gunicorn."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect

from rpg.hosting.middleware import Middleware

SCHEME = "HTTP_X_FORWARDED_PROTO"


class ProxyMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if settings.ROLLBOOK_URL:
            request.META["REMOTE_ADDR"] = _client(request)
        if settings.ROLLBOOK_URL.startswith("https:"):
            if request.META.get(SCHEME) == "http":
                return HttpResponsePermanentRedirect(settings.ROLLBOOK_URL + request.get_full_path())
            # Many proxies name no scheme, and redirecting their requests would go round for ever.
            if request.headers.get("Host") == urlsplit(settings.ROLLBOOK_URL).netloc:
                request.META.setdefault(SCHEME, "https")
        return self.get_response(request)


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _client(request: HttpRequest) -> str:
    """The nearest sender that is not one of our proxies. It may have made up anything before it."""
    # A Unix socket gives no address, and only this machine can use one.
    client = address_in(request.META.get("REMOTE_ADDR", "")) or ip_address("127.0.0.1")
    for claim in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
        if not any(client in network for network in settings.ROLLBOOK_PROXIES):
            break
        if not (sender := address_in(claim)):
            break
        client = sender
    return str(client)
