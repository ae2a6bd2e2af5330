#!/bin/sh
# Install what the editor tests drive: code-server, Neovim and Helix into the conda prefix $1,
# and Chromium, tmux and Tesseract on the system.
set -eu
prefix=$1

sh "$(dirname "$0")/install-packages.sh" chromium-headless-shell tmux tesseract=tesseract-ocr

if [ -x "$prefix/bin/code-server" ] && [ -x "$prefix/bin/nvim" ] && [ -x "$prefix/bin/hx" ]; then
    exit 0
fi
sh "$(dirname "$0")/install-conda.sh" "$prefix" code-server=4.114 nvim=0.12 helix=25.07
