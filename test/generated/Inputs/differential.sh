#!/usr/bin/env bash
# Compares generated programs, built with the plugin in several ways, with the number class.
# usage: differential.sh FOLDER SEED COUNT COMPILER... < lines of "FORMAT FLAGS..."
set -euo pipefail
folder=$1 seed=$2 count=$3 compiler=("${@:4}")
here=$(dirname "$0")
harness=$here/../../reduce/Inputs
at_run_time=(e11m52 e8m7 e5m10 e11m23 e4m3 e8m0 e10m51 e5m10:ieee e8m23:ieee e11m30:ra
  e4m3fn:ieee e5m2fnuz:ieee:sat)
directed=(e8m7:ru e5m10:rd e11m52:rz e8m23:ro)

mkdir -p "$folder"
python3 "$here/generate.py" "$seed" "$count" >"$folder/programs.cpp"
programs=(-w -I"$here" -I"$harness" -c "$folder/programs.cpp")
clang++ -DWITH_CLASS "${programs[@]}" -o "$folder/class.o"
clang -O1 -ffp-contract=off -I"$harness" -r "$here/compare.c" "$harness"/{cases,model}.c \
  -o "$folder/compare.o"

while read -r format flags; do
  read -ra flags <<<"$flags"
  "${compiler[@]}" "${flags[@]}" -fverify-intermediate-code -mllvm -fpnarrow-format="$format" \
    "${programs[@]}" -o "$folder/plugin.o"
  clang++ "$folder"/{plugin,class,compare}.o -lmpfr -o "$folder/compare"
  formats=("$format" "$format" "$format")
  [[ $format != dynamic ]] || formats=("${at_run_time[@]}")
  # Clang contracts c - 0.1 * x to a sum with -0.1, which a directed mode rounds differently.
  [[ "$format ${flags[*]}" != dynamic*-ffp-contract=off* ]] || formats+=("${directed[@]}")
  echo -n "seed $seed, $format ${flags[*]}: "
  "$folder/compare" "${formats[@]}"
done
