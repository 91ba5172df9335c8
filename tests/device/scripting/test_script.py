import pytest

from lafortuna.device import (
    Button,
    Key,
    MemoryDevice,
    PointerDown,
    PointerUp,
    Press,
    Quit,
    Release,
    Wheel,
)
from lafortuna.device.scripting.parser import ScriptError, parse_script, read_script
from lafortuna.device.scripting.player import ScriptedDevice


def events_of(steps):
    device, events = ScriptedDevice(MemoryDevice(), steps), []
    while not events or not isinstance(events[-1], Quit):
        events += device.poll(1000)
    return events[:-1]


def test_every_action():
    script = "up # go\n\nhold centre\nwheel -3\nwait 1000\nkey Shift+Ctrl+Z\nclick 3 4\nkey space"
    assert events_of(parse_script(script)) == [
        Press(0, Button.UP),
        Release(40, Button.UP),
        Press(80, Button.CENTRE),
        Release(880, Button.CENTRE),
        Wheel(920, -3),
        Key(1960, "ctrl+shift+z"),
        PointerDown(2000, 3, 4),
        PointerUp(2040),
        Press(2080, Button.CENTRE),
        Release(2120, Button.CENTRE),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump", "unknown action 'jump'"),
        ("up 3", "up takes nothing"),
        ("hold wheel", "hold takes a button"),
        ("wheel x", "not a whole number"),
        ("wait -1", "from 0 to"),
        ("click 1", "X and Y"),
        ("key nosuch", "unknown key"),
        ("shot a.txt", "ends in .png"),
    ],
)
def test_a_slip_names_its_line(line, cause):
    with pytest.raises(ScriptError, match=f"^script:2: .*{cause}"):
        parse_script(f"up\n{line}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    path = tmp_path / "script.txt"
    path.write_bytes(f"# café{end}UP\t{end}wheel 2".encode(encoding))
    assert events_of(read_script(path)) == events_of(parse_script("up\nwheel 2"))
