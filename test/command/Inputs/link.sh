#!/bin/bash
# link.sh BUILD_FOLDER SOURCE PROGRAM: builds a test driver against the command's own code.
set -eu
root=$(dirname "$0")/../../..
read -ra libraries < <(pkg-config --cflags --libs gio-unix-2.0 jansson)
clang -O2 -I"$root/tools/fpnarrow" -I"$root/runtime" "$2" -o "$3" \
  "$1/tools/fpnarrow/libfpnarrow-command.a" "$1/tools/toolchain/libfpnarrow-toolchain.a" \
  "$1/runtime/libfpnarrow-format.a" "${libraries[@]}" -lm
