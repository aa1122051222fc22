#!/usr/bin/env bash
# Makes sure that the browser tests have a Chromium and a Firefox. tests/support looks in the same places.
set -euo pipefail

is_debian_root() {
  [ "$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release
}

apt_install() {
  apt-get update -q
  DEBIAN_FRONTEND=noninteractive apt-get install -q -y "$@"
}

if [ -n "${CHROMIUM:-}" ]; then
  :
elif is_debian_root; then
  { command -v chromium && command -v chromium-headless-shell; } >/dev/null ||
    apt_install chromium chromium-headless-shell fonts-noto-cjk
elif ! command -v chromium >/dev/null; then
  npx playwright install chromium
fi

if [ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || [ -s .tools/firefox/executable ]; then
  :
elif is_debian_root; then
  apt_install firefox-esr
else
  # It prints the version, and then the path.
  installed=$(npx @puppeteer/browsers install firefox@stable --path "$PWD/.tools/firefox" | tail -n 1)
  echo "${installed#* }" >.tools/firefox/executable
fi
