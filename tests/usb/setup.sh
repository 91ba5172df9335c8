#!/bin/sh
# Install QEMU and dfu-programmer, and unpack Debian's kernel and BusyBox into the folder given.
# The kernel is only unpacked: nothing is installed in /boot or loaded into this machine's kernel.
set -e

if [ "$(dpkg --print-architecture 2>/dev/null)" != amd64 ]; then
    echo "make test-usb needs Debian on x86-64, since the guest runs this machine's programs." >&2
    exit 1
fi
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
apt="$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq"

missing=
command -v qemu-system-x86_64 >/dev/null || missing="$missing qemu-system-x86"
command -v dfu-programmer >/dev/null || missing="$missing dfu-programmer"
command -v cpio >/dev/null || missing="$missing cpio"
if [ -n "$missing" ] || [ ! -d "$1/debian" ]; then
    $apt update
fi
if [ -n "$missing" ]; then
    echo "Installing:$missing"
    $apt install -y --no-install-recommends $missing >/dev/null
fi

[ ! -d "$1/debian" ] || exit 0
kernel=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image-/ { print $2; exit }')
if [ -z "$kernel" ]; then
    echo "apt does not know Debian's package linux-image-amd64." >&2
    exit 1
fi
echo "Unpacking $kernel and busybox-static into $1"
rm -rf "$1/partial"
mkdir -p "$1/partial"
cd "$1/partial"
apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$kernel" busybox-static
for package in *.deb; do
    dpkg-deb --extract "$package" .
    rm "$package"
done
cd ..
mv partial debian
