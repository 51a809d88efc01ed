"""Listening on this computer's own addresses, for a phone on the same network."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address

import ifaddr
from django.core.handlers.wsgi import WSGIRequest
from django.http.request import split_domain_port

from rpg.hosting.proxy import address_in

Address = IPv4Address | IPv6Address


class NetworkRequest(WSGIRequest):
    """Also accepts any private address as its host, since a laptop's address changes with the network.

    Other names stay refused. A hostile site can point its own name at this computer, but not a number.
    """

    def get_host(self) -> str:
        host = self.headers.get("Host", "")
        address = address_in(split_domain_port(host)[0])
        return host if address and not address.is_global else super().get_host()


def listen(address: Address, port: int) -> socket.socket:
    """Unlike waitress's own socket, this one notices a busy port on Windows too."""
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    both = address.version == 6 and address.is_unspecified and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((str(address), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is in use. If that is not Rollbook, choose another with --port.",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this computer. Try --host 0.0.0.0.",
            errno.EACCES: f"You may not use port {port}. Choose another with --port.",
        }
        raise OSError(reasons.get(error.errno or 0, str(error))) from None


def own_addresses() -> list[Address]:
    """This computer's IPv4 addresses that another could reach. Finding them sends nothing."""
    found = (address_in(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str))
    return [address for address in found if address and not (address.is_loopback or address.is_link_local)]


def own_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def as_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
