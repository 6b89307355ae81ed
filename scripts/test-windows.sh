#!/usr/bin/env bash
# Installs the project into a Windows Python under Wine, and runs scripts/under_wine.py against it.
# Wine is not Windows: this finds code that leans on Linux, and says nothing of real consoles, scanners or rights.
# Usage: test-windows.sh FOLDER [PYTEST ARGUMENTS]. The environment is kept in FOLDER.
# Needs wine (64 bits; made for Wine 8), micromamba and uv, and as `python` a Linux one that has the extra `test`.
set -euo pipefail
for program in wine micromamba uv; do
  command -v "$program" >/dev/null || { echo "$program is needed, and is not on PATH." >&2; exit 2; }
done
mkdir -p "$1"
home=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

export WINEPREFIX=$home/prefix WINEPATH=Z:$home/python/Library/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# No installers or debugger windows, and conda's C library, since Wine's lacks functions that NumPy calls.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"

if [ ! -e "$home/ready" ]; then
  micromamba create --yes --quiet --prefix "$home/python" --channel conda-forge --platform win-64 python=3.12
  rm -f "$home/python/DLLs/_wmi.pyd" # it crashes Wine 8, and Python does without it
  wine winecfg -v win10 </dev/null >/dev/null 2>&1
  touch "$home/ready"
fi
# Later Typers bring pydantic, whose library Wine 8 cannot load.
uv pip install --quiet --python python --python-platform x86_64-pc-windows-msvc --python-version 3.12 \
  --target "$home/python/Lib/site-packages" --reinstall-package little-big-fish-sim . "typer<0.21"

LBF_WINDOWS_PYTHON=$home/python/python.exe python -m pytest scripts/under_wine.py "$@"
