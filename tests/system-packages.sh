#!/bin/sh
# Install the system's packages that some tests need, if that takes no password.
# Otherwise say how; those tests are then skipped, which in CI is a failure.

missing=
command -v clang >/dev/null || missing="$missing clang"
command -v Xvfb >/dev/null || missing="$missing xvfb"
command -v xdotool >/dev/null || missing="$missing xdotool"
command -v xprop >/dev/null || missing="$missing x11-utils"
command -v qemu-aarch64 >/dev/null || missing="$missing qemu-user"
echo '#include <string.h>' | aarch64-linux-gnu-gcc -E - >/dev/null 2>&1 \
    || missing="$missing gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
command -v avr-gcc >/dev/null || missing="$missing gcc-avr"
command -v avr-gdb >/dev/null || missing="$missing gdb-avr"
command -v mcopy >/dev/null || missing="$missing mtools"
PATH=$PATH:/usr/sbin:/sbin command -v fsck.fat >/dev/null || missing="$missing dosfstools"
echo '#include <avr/version.h>' | avr-gcc -E - >/dev/null 2>&1 || missing="$missing avr-libc"
echo '#include <simavr/sim_avr.h>' | cc -E - >/dev/null 2>&1 || missing="$missing libsimavr-dev"
echo '#include <libelf.h>' | cc -E - >/dev/null 2>&1 || missing="$missing libelf-dev"
[ -n "$missing" ] || exit 0

sh "$(dirname "$0")/apt-install.sh" $missing && exit 0
echo "SOME TESTS WILL BE SKIPPED. To run them all on Debian or Ubuntu: sudo apt-get install$missing" >&2
