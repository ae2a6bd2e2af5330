#!/bin/sh
# Set up a Windows Python under Wine in the folder $1, and install this checkout into it with the
# uv at $2. Afterwards, `$1/run ARGUMENTS` starts that Python.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
folder=$(cd "$1" && pwd)
uv=$2

sh "$scripts/install-packages.sh" "wine=wine wine64" \
    x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32

# Python 3.12 crashes in Wine 8, when it asks WMI for the system's version.
[ -f "$folder/python/python.exe" ] ||
    CONDA_SUBDIR=win-64 sh "$scripts/install-conda.sh" "$folder/python" python=3.11

# Wheels that are written in Rust take random bytes from a library that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$folder/python/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG size);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
    return SystemFunction036(buffer, size);
}
C

cat > "$folder/run" <<'SH'
#!/bin/sh
here=$(dirname "$0")
export WINEPREFIX="$here/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
export WINEPATH="Z:$here/python/Library/bin"
exec wine "$here/python/python.exe" "$@"
SH
chmod +x "$folder/run"

if [ ! -f "$folder/wine/.ready" ]; then
    WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" winecfg -v win10
    touch "$folder/wine/.ready"
fi

"$uv" pip install --quiet --python-version 3.11 --python-platform x86_64-pc-windows-msvc \
    --constraint "$scripts/../constraints.txt" --reinstall-package okf-lsp --compile-bytecode \
    --target "$folder/python/Lib/site-packages" "$scripts/.."
