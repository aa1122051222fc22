#!/usr/bin/env bash
# Writes NAME.expected for the given MPI test programs, or for all of them. It needs MPICH.
# A program runs on 4 ranks, or on each number in NAME.ranks in turn. NAME.args and NAME.stdin feed it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
(($#)) || set -- "$(dirname "$0")"/../conformance/data/{mpi/*.{c,cpp},together/mpi_*.c}
export OMP_NUM_THREADS=4
for source; do
  stem=${source%.*} compiler=mpicc
  [[ $source == *.cpp ]] && compiler=mpicxx
  "$compiler" -w -ffp-contract=off -fopenmp -pthread "$source" -lm -o "$work/program"
  words() { cat "$stem.$1" 2>/dev/null || echo "$2"; }
  read -ra arguments < <(words args "")
  for ranks in $(words ranks 4); do
    words stdin "" | mpirun -n "$ranks" "$work/program" "${arguments[@]}"
  done >"$work/output"
  cp "$work/output" "$stem.expected"
done
