#!/bin/sh
# Double-click this on a Mac. It finds a Python, and has that call run.
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin

stay_open() {
  printf '\nPress Return to close this window. '
  read -r _
  exit 1
}

# 3.13 comes first, because a newer one may lack the libraries for photos.
for name in python3.13 python3.12 python3.11 python3.14 python3; do
  python=$(command -v "$name") || continue
  # A Mac's own is too old, or only a prompt to install the developer tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" "$(dirname "$0")/run" "$@" || stay_open
    exit 0
  fi
done

echo 'Wordsearch needs Python, and this computer has none that is new enough.

1. Go to https://www.python.org/downloads/macos/
2. Under Python 3.13, download the macOS installer, and run it.
3. Double-click Wordsearch.command again.'
stay_open
