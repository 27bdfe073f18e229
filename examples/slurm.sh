#!/usr/bin/env bash
# Counts in shards as a Slurm array, with a merge job that waits for it.
#
#   examples/slurm.sh FOLDER SHARDS PUZZLE [OPTION...]
#   examples/slurm.sh q21 500 21 --engine bitboard
#
# The total lands in FOLDER/total. If it does not, FOLDER/merge.log names the shards to run again:
#
#   ARRAY=7,40-42 examples/slurm.sh q21 500 21 --engine bitboard
#
# --threads K asks for K cores for each task. Set the partition, account and time in
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
set -euo pipefail

# What tells a shard's record from any other JSON file, such as a puzzle.
readonly mark='"nqueens-shard"'

refuse() {
  echo "$1" >&2
  exit 2
}

submit() {
  local -r name=$1 shards=$2
  local folder=$1 threads=1 count=() array
  [[ $folder == /* ]] || folder=$PWD/$folder
  [[ $folder != *\\* ]] || refuse "Slurm cannot write logs to a path with a backslash: $folder"
  shift 2
  while (($#)); do
    case $1 in
      --threads) threads=${2:-} && set -- "$1" "${@:3}" ;;
      --threads=*) threads=${1#*=} ;;
      --shard | --shard=* | --checkpoint | --checkpoint=*) refuse "$0 sets ${1%%=*} itself" ;;
      *) count+=("$1") ;;
    esac
    shift
  done
  [[ $threads =~ ^[1-9][0-9]*$ ]] || refuse "--threads takes a number from 1 up"

  # Records left by another count would be merged as if they were this one's.
  if [[ -e $folder/arguments && $(<"$folder/arguments") != "$shards ${count[*]}" ]]; then
    refuse "$name is for '$(<"$folder/arguments")'; repeat that, or name a new folder"
  fi
  mkdir -p "$folder"
  local -r logs=${folder//%/%%} # a single % would start a pattern, as in %a
  array=$(sbatch --parsable --job-name=nqueens --array="${ARRAY:-0-$((shards - 1))}" --requeue \
    --cpus-per-task="$threads" --output="$logs/%a.log" --open-mode=append \
    "$0" --task "$folder" "$shards" "${count[@]}")
  array=${array%%;*} # a cluster's name may follow the number
  # Only a job that Slurm has accepted lays claim to the folder.
  echo "$shards ${count[*]}" >"$folder/arguments"
  rm -f "$folder/total"
  # "afterany", so that the merge also runs after a failure, and says what is missing.
  sbatch --quiet --job-name=nqueens-merge --dependency="afterany:$array" \
    --output="$logs/merge.log" "$0" --merge "$folder"
  echo "submitted array $array and its merge job"
}

# Safe to requeue: it resumes from its checkpoint, and its record appears only once it is whole.
task() {
  local -r name=$1/$SLURM_ARRAY_TASK_ID shards=$2
  shift 2
  local record=$name.json
  # A puzzle may have that name.
  if [[ -s $record ]] && ! grep -q "$mark" "$record"; then record=$name.record.json; fi
  rm -f "$record"
  nqueens count "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$name.checkpoint" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" >"$name.partial"
  mv "$name.partial" "$record"
}

merge() {
  local -r folder=$1
  local records shards total
  # grep fails if it finds none.
  records=$(find "$folder/" -maxdepth 1 -name '*.json' -exec grep -h "$mark" {} +) || true
  # With no record, `merge` cannot know how many shards there are.
  if [[ -z $records ]]; then
    read -r shards _ <"$folder/arguments"
    echo "no shard has finished; run these shards again: --array=0-$((shards - 1))" >&2
    exit 1
  fi
  total=$(nqueens merge <<<"$records")
  echo "$total" | tee "$folder/total"
}

case ${1:-} in
  --task) task "${@:2}" ;;
  --merge) merge "${@:2}" ;;
  *)
    [[ $# -ge 3 && $2 =~ ^[1-9][0-9]*$ ]] || refuse "usage: $0 FOLDER SHARDS PUZZLE [OPTION...]"
    submit "$@"
    ;;
esac
