"""Where phones can reach a Muster that is serving a network."""

from io import StringIO
from ipaddress import ip_address

import ifaddr
import segno


def for_phones(host: str, port: int) -> list[str]:
    """Nothing, if it listens only on this machine. Private addresses come first."""
    hosts = [host]
    if host in ("0.0.0.0", "::", "*"):
        hosts = [
            str(ip.ip)
            for each in ifaddr.get_adapters()
            for ip in each.ips
            if ip.is_IPv4
        ]
        hosts.sort(key=lambda name: not name.startswith("192.168."))
    return [
        f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        for name in hosts
        if not _is_local(name)
    ]


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_link_local
    except ValueError:
        return host == "localhost"


def announcement(addresses: list[str]) -> str:
    code = StringIO()
    segno.make(addresses[0], micro=False).terminal(code, border=2)
    return f"On a phone, open {' or '.join(addresses)}\n{code.getvalue()}"
