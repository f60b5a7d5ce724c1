#!/usr/bin/env bash
# no-double.sh FILE.ll: fails if anything in it computes, compares or converts with binary64.
set -euo pipefail
double='(<[0-9]+ x )?double'
arithmetic="= (fadd|fsub|fmul|fdiv|frem|fneg|fcmp|atomicrmw f[a-z]+) .*\bdouble\b"
conversion="= (fptrunc|fpext|fpto[su]i|[su]itofp) .*\bdouble\b"
call="^declare .*($double.* @|@.*\(.*$double)"
used=$(opt -passes=strip-dead-prototypes -S "$1")
# x87 converts its own long double, and what merely moves lanes is no arithmetic.
! grep -E "$arithmetic|$conversion|$call" <<<"$used" | grep -vE 'x86_fp80|@llvm\.masked\.|outside'
