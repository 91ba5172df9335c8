"""Under Wine, every Python of the tests starts with this: conftest.py puts it on PYTHONPATH."""

import sys
from types import ModuleType

# pyserial's list of ports needs a call that Wine lacks, so it is replaced with an empty one.
ports = ModuleType("serial.tools.list_ports_windows")
ports.comports = lambda: []
sys.modules[ports.__name__] = ports
