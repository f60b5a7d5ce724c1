#!/usr/bin/env bash
# Fails, and shows where, if PTX or a cubin does more with binary64 than move it.
# usage: no-f64.sh FILE
set -euo pipefail
if [[ $1 == *.cubin ]]; then
  cuobjdump -sass "$1" >"$1.sass"
  grep -q FADD "$1.sass"
  ! grep -E '\bD(ADD|MUL|FMA|SETP|MNMX|MMA)\b|F64|64H' "$1.sass"
else
  grep -q 'add\.rn\.f32' "$1"
  ! grep -E '\.f64' "$1" | grep -Ev '^\s*(ld|st|mov|selp)\.|^\s*\.|^\{ ld\.'
fi
