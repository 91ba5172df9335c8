CFLAGS = -mmcu=at90usb1286 -DF_CPU=8000000UL -Os -gdwarf-2 -Wall -Wextra

button.elf: button.c
	avr-gcc $(CFLAGS) $^ -o $@

run: button.elf
	lafortuna run button.elf --watch

test: button.elf
	pytest

.PHONY: run test
