#!/usr/bin/env bash
# Puts llvm-stress's functions through the pass in every mode.
# usage: stress.sh FOLDER FIRST_SEED LAST_SEED OPT...
set -euo pipefail
folder=$1 first=$2 last=$3 opt=("${@:4}")
formats=(bf16 e11m51 dynamic e11mdyn fp16:ieee bf16:rd bf16:sr e4m3fnuz float-float
  float-float:fast)

rm -rf "$folder"
mkdir -p "$folder"
for ((seed = first; seed <= last; seed++)); do
  llvm-stress -seed=$seed -size=300 -o "$folder/$seed.ll"
  # Few of its values are doubles, and few are used. A twin has its floats widened, and keeps them.
  sed -E -e 's/@autogen/@widened/' -e 's/= (fpext|fptrunc) /= bitcast /' \
    -e 's/= bitcast (.*i32.* to .*float)/= sitofp \1/' \
    -e 's/= bitcast (.*float.* to .*i32)/= fptosi \1/' -e 's/\bfloat\b/double/g' \
    -e 's/ (load|store) / \1 volatile /' \
    "$folder/$seed.ll" >"$folder/$seed-widened.ll"
done
llvm-link "$folder"/*.ll -o "$folder/all.bc"

for format in "${formats[@]}"; do
  for passes in "fpnarrow<$format>" "fpnarrow<$format>,default<O2>"; do
    "${opt[@]}" -mtriple="$(llvm-config --host-target)" -passes="$passes" "$folder/all.bc" -S \
      -o "$folder/out.txt" 2>"$folder/errors.txt" || { cat "$folder/errors.txt" && exit 1; }
    echo "$passes: $(grep -c '^declare.*@"\?fpnarrow\.' "$folder/out.txt") markers left," \
      "$(grep -c 'call.*__fpn_' "$folder/out.txt") runtime calls"
  done
done
