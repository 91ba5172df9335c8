"""Passing QEMU's USB requests to the simulated board, and the answers back."""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lafortuna.emulator.avr.usb.host import Transfer, TransferStatus, UsbHost

from .channel import MAX_TRANSFER, Channel, Kind, Message
from .layout import Layout

_SETUP = struct.Struct("<BBHHH")
_CONTROL = struct.Struct("<BBBBHHH")  # endpoint, request, type, status, value, index, length
_BULK = struct.Struct("<BBHIH")  # endpoint, status, length, stream, the length's high half
_INTERRUPT = struct.Struct("<BBH")  # endpoint, status, length
_CONNECT = struct.Struct("<B9x")  # the speed; the guest reads the rest from the device itself

_IN = 0x80
_SET_ADDRESS, _GET_DESCRIPTOR = 5, 6
_GET_CONFIGURATION, _SET_CONFIGURATION, _GET_INTERFACE, _SET_INTERFACE = 8, 9, 10, 11
_DEVICE_DESCRIPTOR, _CONFIGURATION_DESCRIPTOR = 0x0100, 0x0200
_ADDRESS = 1

_SUCCESS, _INVALID = 0, 2
_STATUS = {
    TransferStatus.DONE: _SUCCESS,
    TransferStatus.CANCELLED: 1,
    TransferStatus.NO_ANSWER: 3,
    TransferStatus.STALLED: 4,
    TransferStatus.BABBLE: 6,
}

_Reply = Callable[[int, Transfer], None]  # takes usbredir's status


class _Request(NamedTuple):
    message_id: int | None
    transfer: Transfer
    reply: _Reply


class UsbRedirect:
    """A USB driver that listens on a Unix socket, to which QEMU's usb-redir device connects."""

    def __init__(self, path: Path) -> None:
        self._channel = Channel(path)
        self._attachment: int | None = None  # the one that QEMU has been told of
        self._requests: list[_Request] = []
        self._configuration = b""  # the longest descriptor that the guest has read
        self._layout = Layout()
        self._listening: dict[int, Transfer] = {}  # by interrupt endpoint

    def close(self) -> None:
        self._channel.close()

    def poll(self, host: UsbHost) -> None:
        messages = self._channel.receive()
        self._finish_requests()
        self._follow_attachment(host)
        try:
            for message in messages if self._attachment is not None else []:
                self._handle(host, message)
        except (struct.error, ValueError):  # a malformed message
            self._channel.drop_peer()
        self._pass_on_interrupts(host)
        self._channel.flush()

    def _follow_attachment(self, host: UsbHost) -> None:
        attachment = host.attachments if host.attached and self._channel.ready else None
        if attachment == self._attachment:
            return
        if self._attachment is not None:
            self._cancel_all(host)
            self._channel.send(Kind.DISCONNECT)
        self._attachment, self._configuration = attachment, b""
        if attachment is not None:
            self._describe(Layout())
            self._channel.send(Kind.CONNECT, body=_CONNECT.pack(not host.low_speed))

    def _describe(self, layout: Layout) -> None:
        self._layout = layout
        self._channel.send(Kind.INTERFACE_INFO, body=layout.interface_info())
        self._channel.send(Kind.ENDPOINT_INFO, body=layout.endpoint_info())

    def _finish_requests(self) -> None:
        requests, self._requests = self._requests, []
        for request in requests:
            if request.transfer.status is TransferStatus.PENDING:
                self._requests.append(request)
            else:
                request.reply(_STATUS[request.transfer.status], request.transfer)

    def _cancel_all(self, host: UsbHost) -> None:
        for transfer in [*(r.transfer for r in self._requests), *self._listening.values()]:
            host.cancel(transfer)
        self._listening.clear()
        self._finish_requests()

    def _handle(self, host: UsbHost, message: Message) -> None:
        match message.kind:
            case Kind.RESET:
                self._reset(host)
            case Kind.CONTROL:
                self._control(host, message)
            case Kind.BULK | Kind.INTERRUPT:
                self._data(host, message)
            case Kind.SET_CONFIGURATION | Kind.GET_CONFIGURATION:
                self._choose_configuration(host, message)
            case Kind.SET_ALT_SETTING | Kind.GET_ALT_SETTING:
                self._choose_alt_setting(host, message)
            case Kind.START_INTERRUPTS | Kind.STOP_INTERRUPTS:
                self._switch_interrupts(host, message)
            case Kind.CANCEL:
                for request in self._requests:
                    if request.message_id == message.id:
                        host.cancel(request.transfer)
                self._finish_requests()

    def _reset(self, host: UsbHost) -> None:
        """QEMU keeps SET_ADDRESS to itself, so this does what a host does after a reset."""
        self._cancel_all(host)
        host.reset()
        # The first eight bytes of the device descriptor tell the host the control packets' size.
        host.control(_SETUP.pack(_IN, _GET_DESCRIPTOR, _DEVICE_DESCRIPTOR, 0, 8))
        host.control(_SETUP.pack(0, _SET_ADDRESS, _ADDRESS, 0, 0))

    def _control(self, host: UsbHost, message: Message) -> None:
        endpoint, request, kind, _, value, index, length = _CONTROL.unpack_from(message.body)

        def reply(status: int, transfer: Transfer) -> None:
            if (kind, request, value) == (_IN, _GET_DESCRIPTOR, _CONFIGURATION_DESCRIPTOR):
                self._configuration = max(self._configuration, transfer.data, key=len)
            head = _CONTROL.pack(endpoint, request, kind, status, value, index, transfer.length)
            self._channel.send(Kind.CONTROL, message.id, head + transfer.data)

        setup = _SETUP.pack(kind, request, value, index, length)
        transfer = host.control(setup, message.body[_CONTROL.size :])
        self._requests.append(_Request(message.id, transfer, reply))

    def _data(self, host: UsbHost, message: Message) -> None:
        kind = Kind(message.kind)
        if kind is Kind.BULK:
            address, _, length, _, high = _BULK.unpack_from(message.body)
            length, data = high << 16 | length, message.body[_BULK.size :]
        else:
            address, _, length = _INTERRUPT.unpack_from(message.body)
            data = message.body[_INTERRUPT.size :]

        def head(status: int, moved: int) -> bytes:
            if kind is Kind.BULK:
                return _BULK.pack(address, status, moved & 0xFFFF, 0, moved >> 16)
            return _INTERRUPT.pack(address, status, moved)

        def reply(status: int, transfer: Transfer) -> None:
            self._channel.send(kind, message.id, head(status, transfer.length) + transfer.data)

        endpoint = self._layout.endpoints.get(address)
        if endpoint is None or length > MAX_TRANSFER:
            self._channel.send(kind, message.id, head(_INVALID, 0))
            return
        begin = host.bulk if kind is Kind.BULK else host.interrupt
        transfer = begin(address, length if address & _IN else data, endpoint.packet_size)
        self._requests.append(_Request(message.id, transfer, reply))

    def _choose_configuration(self, host: UsbHost, message: Message) -> None:
        setting = message.kind == Kind.SET_CONFIGURATION
        (value,) = struct.unpack_from("B", message.body) if setting else (0,)

        def reply(status: int, transfer: Transfer) -> None:
            if setting and status == _SUCCESS:
                self._describe(Layout(self._configuration if value else b""))
            body = bytes([status]) + (transfer.data or bytes([value]))
            self._channel.send(Kind.CONFIGURATION_STATUS, message.id, body)

        setup = (
            (0, _SET_CONFIGURATION, value, 0, 0) if setting else (_IN, _GET_CONFIGURATION, 0, 0, 1)
        )
        self._requests.append(_Request(None, host.control(_SETUP.pack(*setup)), reply))

    def _choose_alt_setting(self, host: UsbHost, message: Message) -> None:
        if message.kind == Kind.SET_ALT_SETTING:
            interface, value = struct.unpack_from("BB", message.body)
            setup = _SETUP.pack(1, _SET_INTERFACE, value, interface, 0)
        else:
            (interface,), value = struct.unpack_from("B", message.body), 0
            setup = _SETUP.pack(_IN | 1, _GET_INTERFACE, 0, interface, 1)

        def reply(status: int, transfer: Transfer) -> None:
            body = bytes([status, interface]) + (transfer.data or bytes([value]))
            self._channel.send(Kind.ALT_SETTING_STATUS, message.id, body)

        self._requests.append(_Request(None, host.control(setup), reply))

    def _switch_interrupts(self, host: UsbHost, message: Message) -> None:
        """QEMU does not ask for each packet of an interrupt IN endpoint, but for all of them."""
        (address,) = struct.unpack_from("B", message.body)
        if address in self._listening:
            host.cancel(self._listening.pop(address))
        known = address > _IN and address in self._layout.endpoints
        if known and message.kind == Kind.START_INTERRUPTS:
            self._listen(host, address)
        status = _SUCCESS if known else _INVALID
        self._channel.send(Kind.INTERRUPTS_STATUS, message.id, bytes([status, address]))

    def _listen(self, host: UsbHost, address: int) -> None:
        if endpoint := self._layout.endpoints.get(address):
            size, interval = endpoint.packet_size, max(1, endpoint.interval)
            self._listening[address] = host.interrupt(address, size, size, interval)

    def _pass_on_interrupts(self, host: UsbHost) -> None:
        for address, transfer in list(self._listening.items()):
            if transfer.status is not TransferStatus.PENDING:
                head = _INTERRUPT.pack(address, _STATUS[transfer.status], len(transfer.data))
                self._channel.send(Kind.INTERRUPT, body=head + transfer.data)
                del self._listening[address]
                self._listen(host, address)
