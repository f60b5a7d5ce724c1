#!/bin/bash
# exits.sh STATUS COMMAND...: succeeds if the command exits so. Joins its two output streams.
expected=$1
shift
"$@" 2>&1
actual=$?
[[ $actual == "$expected" ]] || { echo "exit status $actual, not $expected" >&2 && exit 1; }
