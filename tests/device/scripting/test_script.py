import pytest
from PIL import Image

from lafortuna.device import (
    Button,
    Frame,
    Key,
    MemoryDevice,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Quit,
    Release,
    Wheel,
)
from lafortuna.device.scripting.actions import ScriptError
from lafortuna.device.scripting.parser import parse_script, read_script
from lafortuna.device.scripting.player import ScriptedDevice


def events_of(actions, frame=None):
    device, events = ScriptedDevice(MemoryDevice(), actions), []
    if frame:
        device.present(frame)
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


def test_one_button_is_held_while_another_is_tapped():
    assert events_of(parse_script("press centre\nleft\nrelease centre")) == [
        Press(0, Button.CENTRE),
        Press(40, Button.LEFT),
        Release(80, Button.LEFT),
        Release(120, Button.CENTRE),
    ]


def test_a_drag_moves_in_small_steps_to_its_end():
    assert events_of(parse_script("drag 30 5 10 8")) == [
        PointerDown(0, 30, 5),
        PointerMove(0, 23, 6),
        PointerMove(0, 16, 7),
        PointerMove(0, 10, 8),
        PointerUp(40),
    ]


def test_only_a_pressed_modifier_changes_a_button():
    script = "key shift+up\npress shift\nup\nkey 5\npress ctrl\nrelease shift\nclick 1 1"
    plain, _, shifted, _, key, click, _ = events_of(parse_script(script))
    modifiers = [(event.shift, event.ctrl) for event in (plain, shifted, click)]
    assert (modifiers, key.name) == ([(False, False), (True, False), (False, True)], "shift+5")


def test_compare_accepts_a_shot_of_every_colour(tmp_path):
    frame = Frame(b"".join((n % 65536).to_bytes(2) for n in range(76800)))
    path = tmp_path / "a.png"
    assert events_of(parse_script(f"shot {path}\ncompare {path}\nkey a"), frame) == [Key(0, "a")]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L", "1"])
def test_compare_says_where_the_screen_differs(tmp_path, mode):
    picture = Image.new("RGB", (320, 240))
    picture.paste("white", (10, 20, 13, 22))
    picture.convert(mode).save(tmp_path / "a.png")
    with pytest.raises(ScriptError, match=r"^script:2: .* 6 pixels differ, .* 10,20 and 12,21"):
        events_of(parse_script(f"up\ncompare {tmp_path}/a.png"), Frame(bytes(153600)))


def test_compare_refuses_a_file_that_is_no_picture_of_the_screen(tmp_path):
    Image.new("RGB", (240, 320)).save(tmp_path / "tall.png")
    Image.new("RGB", (320, 240)).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:20])
    for name, cause in {"tall": "is 240x320", "cut": "not a PNG", "lost": "cannot read"}.items():
        with pytest.raises(ScriptError, match=f"^script:1: .*{cause}"):
            events_of(parse_script(f"compare {tmp_path}/{name}.png"), Frame(bytes(153600)))


@pytest.mark.parametrize(
    ("line", "text"),
    [("expect Score: 5 # five", "Score: 5"), (r'EXPECT "#1 \"A\"\r\n" # c', '#1 "A"\r\n')],
)
def test_the_text_to_expect(line, text):
    assert [action.text for action in parse_script(line, simulated=True)] == [text]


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
        ("press alt", "press takes shift, ctrl or a button"),
        ("drag 1 2 3", "then of the end"),
        ("send hello", "only with `lafortuna run`"),
        ("reset", "only with `lafortuna run`"),
    ],
)
def test_a_mistake_names_its_line(line, cause):
    with pytest.raises(ScriptError, match=f"^script:2: .*{cause}"):
        parse_script(f"up\n{line}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    path = tmp_path / "script.txt"
    path.write_bytes(f"# café{end}UP\t{end}wheel 2".encode(encoding))
    assert events_of(read_script(path)) == events_of(parse_script("up\nwheel 2"))
