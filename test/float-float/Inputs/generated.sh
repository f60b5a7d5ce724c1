#!/usr/bin/env bash
# generated.sh FOLDER COMPILER... -- FORMAT SEED COUNT FLAGS...
# Generates programs, and judges them as lowered with each of the sets of flags.
set -euo pipefail
inputs=$(dirname "$0") folder=$1 compiler=()
shift
while [[ $1 != -- ]]; do
  compiler+=("$1")
  shift
done
format=$2 seed=$3 count=$4
shift 4

mkdir -p "$folder"
cd "$folder"
python3 "$inputs/generate.py" "$seed" "$count" >programs.cpp
native=(clang -std=c++17 -w -ffp-contract=off -c "-I$inputs/../../../runtime")
"${native[@]}" -include "$inputs/ball.hpp" programs.cpp -o balls.o
"${native[@]}" -O1 -DTRIALS=300 "-DFORMAT=\"$format\"" "$inputs/judge.cpp"
for set in "$@"; do
  echo "$format $set"
  read -ra flags <<<"$set"
  "${compiler[@]}" -std=c++17 -w -fverify-intermediate-code -mllvm "-fpnarrow-format=$format" \
    "${flags[@]}" -include "$inputs/programs.hpp" -S -emit-llvm programs.cpp -o lowered.ll
  [[ $format == *fp64* ]] || bash "$inputs/no-double.sh" lowered.ll
  clang++ -w "${flags[@]}" -Xclang -disable-llvm-passes lowered.ll balls.o judge.o -lm -o judge
  ./judge
done
