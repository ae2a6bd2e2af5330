#!/bin/sh
# Print the versions that a new development environment gets from the Python $1.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$1" -m venv "$folder"
"$folder/bin/python" -m pip install -qq --disable-pip-version-check --editable '.[dev,fit]' >&2
echo '# The versions that the tests run on. `make constraints` writes this file.'
"$folder/bin/python" -m pip freeze --exclude-editable
