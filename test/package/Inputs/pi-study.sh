#!/bin/bash
# Usage: pi-study.sh PREFIX PI_SOURCE
# Moves the install at PREFIX, and runs the pi study with nothing else of fpnarrow on PATH.
set -euo pipefail

mv "$1" 'moved install'
export PATH="$PWD/moved install/bin:/usr/bin:/bin"

fpnarrow-cc -O2 "$2" -o pi
FPNARROW_FORMAT=fp32 ./pi |
  awk '{ error = $3 / atan2(0, -1) - 1; printf "fp32: %.1f digits\n", -log(error ^ 2) / log(100) }'
fpnarrow scan "$2" 2>&1
fpnarrow flags --quoted
find 'moved install' -name fpnarrow.h -o -name fpnarrowConfig.cmake | sort
