"""The address and the port to listen on."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple

from wizardprob.support.language import InputError, _, quoted

LOOPBACK = "127.0.0.1"
# Browsers keep saved games per port, so the same port is tried first each time.
USUAL_PORTS = range(8866, 8916)
# Virtual machines, containers and VPNs, as Linux, macOS and Windows name their adapters.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|virbr|lx[cd]|cni|veth|vmnet|vnic|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|podman|virtual|vmware|hyper-v|wsl|vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|bluetooth",
    re.IGNORECASE,
)
# Windows may call these just "Ethernet 2". The makers: VirtualBox, VMware, Parallels, OpenVPN, Cisco's VPN.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:1c:42:00", "00:ff:", "00:05:9a")


def _is_free(host: str, port: int) -> bool:
    with socket.socket() as probe, suppress(OSError):
        if os.name != "nt":  # As the server does, so that a port just given up counts as free.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return True
    return False


def free_port(host: str, wanted: int | None = None, usual: range = USUAL_PORTS) -> int:
    """The wanted port, or else the first of the usual ones that is free."""
    for port in [wanted] if wanted else usual:
        if _is_free(host, port):
            return port
    raise InputError(_("Port {port} is not free. Choose another with --port.", port=wanted or usual[0]))


class Adapter(NamedTuple):
    """One of this computer's addresses."""

    name: str
    address: str
    virtual: bool

    def __str__(self) -> str:
        return f"{self.address} ({self.name})"


def adapters() -> list[Adapter]:
    """The addresses that another device might reach, the likeliest first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = [entry.address for entry in entries if entry.family == psutil.AF_LINK]
        virtual = bool(_VIRTUAL_NAME.search(name)) or any(
            address.lower().replace("-", ":").startswith(_VIRTUAL_HARDWARE) for address in hardware
        )
        addresses = [IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]
        found += [
            Adapter(name, str(address), virtual)
            for address in addresses
            if name in up and not (address.is_loopback or address.is_link_local)
        ]
    # On a real network the address that ends in 1 is usually the router's; on a virtual one it is ours.
    return sorted(found, key=lambda adapter: (adapter.virtual, adapter.address.endswith(".1")))


def network_address(wanted: str | None = None) -> str:
    """The wanted address or adapter's address, or else this computer's on a home or school network."""
    found = adapters()
    if wanted is None:
        fitting = [adapter for adapter in found if IPv4Address(adapter.address).is_private]
    else:
        fitting = [each for each in found if wanted.strip().lower() in (each.address, each.name.lower())]
    if fitting:
        return fitting[0].address
    if wanted is None or not found:
        raise InputError(_("This computer is on no home or school network. Join one, or leave out --share."))
    raise InputError(
        _(
            "{given} is not an address of this computer on a network. Use one of: {names}.",
            given=quoted(wanted),
            names=", ".join(map(str, found)),
        )
    )
