#!/bin/sh
# Counts in shards under GNU parallel: parallel.sh SHARDS PUZZLE [OPTION...]
# For example: examples/parallel.sh 64 17 --engine bitboard
shards=${1:?usage: parallel.sh SHARDS PUZZLE [OPTION...]}
shift
# parallel runs a shard on each core, so each gets one thread unless more are asked for.
case " $* " in
  *" --threads "* | *" --threads="*) ;;
  *) set -- "$@" --threads 1 ;;
esac
seq 0 $((shards - 1)) | parallel --quote nqueens count "$@" --shard "{}/$shards" | nqueens merge
