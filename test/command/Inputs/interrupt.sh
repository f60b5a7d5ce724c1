#!/bin/bash
# interrupt.sh SIGNAL STATUS: signals a sweep whose narrow runs hang, and looks for survivors.
set -eu
rm -f pids
cat > hang.sh <<'END'
./app 5
test "$FPNARROW_FORMAT" = fp64 && exit
(trap '' TERM; setsid sleep 600 & echo $! >> "$1")
echo $$ >> "$1"
exec sleep 600
END
fpnarrow sweep --formats bf16,fp16,fp32 -j2 --timeout 600 --json r.json -- sh hang.sh "$PWD/pids" &
sweep=$!
for _ in {1..600}; do
  [[ -e pids && $(wc -l < pids) == 4 ]] && break
  sleep 0.05
done
kill "-$1" $sweep
status=0
wait $sweep || status=$?
[[ $status == "$2" && $(wc -l < pids) == 4 && ! -e r.json ]]
while read -r pid; do
  [[ ! -e /proc/$pid ]]
done < pids
[[ -z $(compgen -G '.fpnarrow-*') ]]
