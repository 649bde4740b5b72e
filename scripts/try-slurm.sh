#!/usr/bin/env bash
# Runs the manual's recipe for Slurm, with eight colours in place of twelve, on a cluster of one node
# that it starts and stops. It needs root, and Debian's slurm-wlm and munge.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
make -s -C "$root" build
tmp=$(mktemp -d)
chmod 755 "$tmp" # munged wants its socket to be within everyone's reach
daemons=()
stop() {
	timeout 10 scancel --me || true
	kill "${daemons[@]}" || true
	wait
	rm -rf "$tmp"
}
trap stop EXIT
cd "$tmp"
export SLURM_CONF=$tmp/slurm.conf PATH=$root/bin:$PATH:/usr/sbin

node=$(hostname -s)
cat >slurm.conf <<CONF
ClusterName=puzzlelab
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$tmp/munge.socket
StateSaveLocation=$tmp/saved
SlurmdSpoolDir=$tmp/spool
SlurmctldPidFile=$tmp/slurmctld.pid
SlurmdPidFile=$tmp/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
# The node claims room for two of the recipe's jobs at once, whatever the machine has.
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=8 RealMemory=16384
PartitionName=all Nodes=ALL Default=YES
CONF

# within SECONDS COMMAND... waits until a command succeeds.
within() {
	local end=$((SECONDS + $1))
	until "${@:2}"; do
		[ "$SECONDS" -lt "$end" ] || { echo "gave up waiting for: ${*:2}" >&2 && tail ./*.log ./*.out >&2 && exit 1; }
		sleep 1
	done
}
node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { jobs=$(squeue --noheader) && [ -z "$jobs" ]; }

mungekey --create --keyfile=munge.key
munged --foreground --key-file="$tmp/munge.key" --socket="$tmp/munge.socket" \
	--pid-file="$tmp/munge.pid" --seed-file="$tmp/munge.seed" >munged.log 2>&1 &
daemons+=($!)
within 10 test -S munge.socket
for daemon in slurmctld slurmd; do
	$daemon -D >$daemon.log 2>&1 &
	daemons+=($!)
done
within 60 node_is_idle

sed -n '/^With Slurm/,/^```$/p' "$root/docs/optimum.md" | sed '1,/^```sh$/d; $d; s/--digits 1-c/--digits 1-8/' >recipe.sh
bash -ex recipe.sh
within 600 queue_is_empty
cat slurm-*.out
[ "$(cat slurm-*.out | grep -c 'shard ./8 is solved')" = 8 ]
grep -q '^optimal  *20471 ' slurm-*.out
[ "$(wc -l <best.txt)" = 4096 ]
echo "Slurm $(sinfo --version | cut -d' ' -f2) ran eight shards, and the last job proved 20471."
