# The board's firmware. The top Makefile includes this, so paths start at the repository's root.

AVR_PREFIX ?= avr-
# avr/paint.S takes the place of the portable core/paint.c.
SHIM_SOURCES := $(filter-out %/paint.c,$(sort $(wildcard device/shim/*/*.[cS])))
SHIM_HEADERS := $(sort $(wildcard device/shim/*/*.h))
SHIM_FLAGS := -mmcu=at90usb1286 -DF_CPU=8000000UL -std=gnu11 -Os -mrelax \
	-ffunction-sections -Wl,--gc-sections -Idevice/shim/core -Idevice/shim/avr \
	-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
# GCC 12 takes a register at a low address for a null pointer, unless it is told otherwise.
SHIM_LOW_ADDRESSES = $(shell $(AVR_PREFIX)gcc --param=min-pagesize=0 -Werror -S -o - -x c /dev/null \
	>/dev/null 2>&1 && echo --param=min-pagesize=0)
SHIM_FLASH := 12288
SHIM_RAM := 6144
# Kept free for the stack, and counted as used.
SHIM_STACK := 128

.PHONY: shim ship-shim
shim: build/shim.hex ## build the board's firmware, build/shim.hex

# The package carries a built shim, so that flashing needs no AVR compiler. The checksums let a test
# see that it is out of date without building it again, which another compiler would do differently.
SHA256 = $(shell command -v sha256sum || echo shasum -a 256)
ship-shim: build/shim.hex ## replace the package's built shim, after a change to its sources
	tr -d '\r' < build/shim.hex > device/shim/shim.hex
	@$(SHA256) $(sort $(wildcard device/shim/*/*.[chS])) device/shim/shim.mk device/shim/shim.hex \
		> device/shim/shim.sha256

build/shim.hex: $(SHIM_SOURCES) $(SHIM_HEADERS) device/shim/shim.mk
	@echo '#include <avr/io.h>' | $(AVR_PREFIX)gcc -mmcu=at90usb1286 -E -x c - >/dev/null 2>&1 \
		|| { echo "avr-gcc or avr-libc is missing (Debian, Ubuntu: apt install gcc-avr avr-libc;" \
		"macOS: brew install osx-cross/avr/avr-gcc)." >&2; exit 1; }
	@mkdir -p $(@D)
	@$(AVR_PREFIX)gcc $(SHIM_FLAGS) $(SHIM_LOW_ADDRESSES) $(SHIM_SOURCES) -o build/shim.elf
	@$(AVR_PREFIX)size build/shim.elf | awk 'NR == 2 { \
		flash = $$1 + $$2; ram = $$2 + $$3 + $(SHIM_STACK); \
		fits = flash <= $(SHIM_FLASH) && ram <= $(SHIM_RAM); \
		printf "The shim %s %d of $(SHIM_FLASH) bytes of flash and %d of $(SHIM_RAM) of RAM.\n", \
			fits ? "takes" : "is too big:", flash, ram } END { exit !fits }'
	@$(AVR_PREFIX)objcopy -O ihex -j .text -j .data build/shim.elf $@.new && mv $@.new $@
