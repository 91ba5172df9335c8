"""The calls to Windows that Python's library does not make. Import this only on Windows."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

assert sys.platform == "win32"

import msvcrt
from ctypes.wintypes import BOOL, DWORD, HANDLE

_READ_AND_DELETE = 0x80000000 | 0x10000
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_INVALID_HANDLE = HANDLE(-1).value
_ERROR_SHARING_VIOLATION = 32
_CTRL_C_EVENT = 0
_THREAD_TERMINATE = 1  # the right that is needed to cancel a thread's reads and writes

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = _kernel.OpenThread.restype = HANDLE


def is_console(descriptor: int) -> bool:
    handle = HANDLE(msvcrt.get_osfhandle(descriptor))
    return bool(_kernel.GetConsoleMode(handle, ctypes.byref(DWORD())))


def is_open_elsewhere(path: str) -> bool:
    """Whether a program holds the file in a way that keeps others from reading or replacing it."""
    access = DWORD(_READ_AND_DELETE)
    handle = _kernel.CreateFileW(path, access, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    if handle == _INVALID_HANDLE:
        return ctypes.get_last_error() == _ERROR_SHARING_VIOLATION
    _kernel.CloseHandle(HANDLE(handle))
    return False


def cancel_blocking_io(thread_id: int) -> None:
    """Make the read or write in which a thread is waiting fail, if there is one."""
    thread = HANDLE(_kernel.OpenThread(_THREAD_TERMINATE, False, thread_id))
    _kernel.CancelSynchronousIo(thread)
    _kernel.CloseHandle(thread)


@contextmanager
def on_ctrl_c(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` on another thread at each Ctrl-C, just before Python hears of it."""

    def handle(event: int) -> bool:
        if event == _CTRL_C_EVENT:
            action()
        return False  # so that the next handler, which is Python's, is called too

    handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(handle)
    _kernel.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        _kernel.SetConsoleCtrlHandler(handler, False)
