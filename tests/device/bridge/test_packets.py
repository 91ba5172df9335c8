from hypothesis import given
from hypothesis import strategies as st

from lafortuna.device.bridge.packets import FROM_BOARD, Packet, Unpacker, pack, read_status

packets = st.builds(Packet, st.integers(0, 255), st.binary(max_size=121), st.integers(0, 255))


@given(st.lists(st.tuples(st.binary(max_size=20), packets), max_size=6), st.integers(1, 50))
def test_packets_are_found_amid_junk_in_pieces_of_any_size(parts, size):
    stream = b"".join(junk + b"\xc6" + pack(*packet, FROM_BOARD) for junk, packet in parts)
    unpacker, found = Unpacker(), []
    for offset in range(0, len(stream) + size, size):
        found += unpacker.feed(stream[offset : offset + size])
    assert found == [packet for _, packet in parts]


def test_any_one_byte_dropped_changed_or_doubled_never_gives_another_packet():
    packet = Packet(0x82, bytes(range(20)), 0)
    good = pack(*packet, FROM_BOARD)
    for at, byte in enumerate(good):
        for fault in (b"", bytes([byte, byte]), *(bytes([value]) for value in range(256))):
            unpacker = Unpacker()
            found = unpacker.feed(good[:at] + fault + good[at + 1 :] + good) + unpacker.feed(b"")
            assert found in ([packet], [packet, packet])


def test_an_echo_of_our_own_packet_is_junk():
    assert Unpacker().feed(pack(0x81, b"LFSH")) == []


def test_an_event_keeps_its_age_when_the_clock_wraps():
    status = read_status(bytes(7) + b"\x02\x00\x09" + b"\x05\xff\xfe\xff")
    assert (status.first_event, status.events) == (9, [(5, -1, 4)])
