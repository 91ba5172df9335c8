#!/bin/sh
# Install the named Debian packages, or fail if there is no apt or it would ask for a password.

command -v apt-get >/dev/null || exit 1
[ "$(id -u)" = 0 ] && as_root= || as_root="sudo -n"
$as_root true 2>/dev/null || exit 1
apt="$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq"
echo "Installing $*"
$apt update && $apt install -y --no-install-recommends "$@" >/dev/null
