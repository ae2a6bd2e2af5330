#!/bin/sh
# Install packages from conda-forge into the prefix $1. The other arguments go to conda.
set -eu
prefix=$1
shift

conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This comes from conda-forge. Install micromamba, mamba or conda first: $*" >&2
    exit 1
}
action=create
[ ! -d "$prefix/conda-meta" ] || action=install
"$conda" "$action" --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
