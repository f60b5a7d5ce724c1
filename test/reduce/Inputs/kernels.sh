#!/usr/bin/env bash
# Adds kernels.c to a folder of objects, compiled once for each format.
# usage: kernels.sh FOLDER COMPILER... -- FLAGS FORMAT...
set -euo pipefail
folder=$1 compiler=()
shift
while [[ $1 != -- ]]; do
  compiler+=("$1")
  shift
done
read -ra flags <<<"$2"
mkdir -p "$folder"
for format in "${@:3}"; do
  "${compiler[@]}" "${flags[@]}" -w -fno-math-errno -fverify-intermediate-code \
    -mllvm -fpnarrow-format="$format" -DFORMAT="\"$format\"" -DLABEL="\"$2\"" \
    -c "$(dirname "$0")/kernels.c" -o "$folder/$format${2// /}.o"
done
