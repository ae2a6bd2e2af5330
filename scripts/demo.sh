#!/bin/sh
# A tour of the example project. It writes only examples/bundle.
set -eu
cd "$(dirname "$0")/../examples"

show() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

show 'okf plan kiln-manual.pdf'
show 'okf lint' || [ $? = 1 ] # Status 1 stands for the warnings that the example is made to have.
show 'okf build'
printf '\nThe bundle is in examples/bundle. docs/getting-started.md goes on from here.\n'
