# The slow check on a real USB stack. The top Makefile includes this.

.PHONY: test-usb
test-usb: $(VENV)/.dev ## play and flash through Linux's USB stack in QEMU (BOOTLOADER=FILE to flash)
	@sh tests/usb/setup.sh build/usb
	BOOTLOADER="$(BOOTLOADER)" $(BIN)/pytest -v --timeout=1200 tests/usb/real_stack.py $(ARGS)
