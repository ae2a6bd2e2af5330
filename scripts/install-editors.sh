#!/bin/sh
# Install what the editor tests drive: code-server, Neovim and Helix into the conda prefix $1,
# and Chromium and tmux on the system.
set -eu
prefix=$1

sh "$(dirname "$0")/install-packages.sh" chromium tmux

if [ -x "$prefix/bin/code-server" ] && [ -x "$prefix/bin/nvim" ] && [ -x "$prefix/bin/hx" ]; then
    exit 0
fi
conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "The editors come from conda-forge. Install micromamba, mamba or conda first." >&2
    exit 1
}
action=create
[ ! -d "$prefix/conda-meta" ] || action=install
"$conda" "$action" --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    code-server=4.114 nvim=0.12 helix=25.07
