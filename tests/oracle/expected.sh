#!/usr/bin/env bash
# Writes NAME.expected for the given programs, or for every C, C++, CUDA, OpenMP and Pthreads test program and correct example.
# It needs gcc, g++ and perl. FLAGS adds compiler options, as in FLAGS=-fsanitize=undefined,address.
set -euo pipefail
shopt -s extglob
root=$(realpath "$(dirname "$0")/../..")
data=$root/tests/conformance/data
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
read -ra flags <<<"-w -ffp-contract=off -fno-builtin ${FLAGS:-}"
export OMP_NUM_THREADS=4

# Turns CUDA into C++ in the work folder, keeping every line where it is.
rewrite() {
  perl -0pe '
    s/^#include\s*[<"](cuda|cuda_runtime|device_launch_parameters)\.h[>"]//mg;
    s/extern __shared__ ([\w ]+) (\w+)\[\];/$1 *$2 = ($1 *)oracle::dynamic_shared;/g;
    s/([\w:]+(?:<[^<>;]*>)?)\s*<< ?<(.*?)>> ?>/oracle::launch([&](auto... a_) { $1(a_...); }, $2)/gs
  ' "$1" >"$work/${1##*/}"
}

for header in "$data"/cuda/*.{h,cuh}; do rewrite "$header"; done
(($#)) || set -- "$data"/{c,openmp,pthreads}/*.{c,cpp} "$data"/{libc,undefined}/*.c "$data"/together/{any,gpu}_*.c* "$data"/cuda/*.cu "$root"/core/labs/gpu/src/gpu/examples/*.cu
for source; do
  source=$(realpath "$source")
  stem=${source%.*}
  threaded=() reruns=1
  [[ $source == "$data"/@(openmp|pthreads)/* ]] && threaded=(-fopenmp -pthread) reruns=20
  [[ $source == "$data"/together/* ]] && threaded=(-fopenmp -pthread -msse4.2) reruns=20
  case $source in
    # These are wrong on purpose, are part of a program, or print timings.
    "$root"/core/*/@(*-bug|kernel-only|reduce-*|transpose-*|stride).cu) continue ;;
    *.c) gcc -std=gnu99 "${flags[@]}" "${threaded[@]}" "$source" -lm -latomic -o "$work/program" ;;
    *_cpp20.cpp) g++ -std=gnu++20 "${flags[@]}" "${threaded[@]}" "$source" -o "$work/program" ;;
    *.cpp) g++ -std=gnu++17 "${flags[@]}" "${threaded[@]}" "$source" -o "$work/program" ;;
    *.cu)
      rewrite "$source"
      g++ -std=gnu++20 "${flags[@]}" "${threaded[@]}" -include "$root/tests/oracle/cuda_on_cpu.h" \
        -x c++ "$work/${source##*/}" -o "$work/program"
      ;;
  esac
  [[ $source == "$root"/core/* ]] && stem=$data/cuda/examples/${stem##*/}
  arguments=() input=/dev/null
  [[ -f $stem.args ]] && read -ra arguments <"$stem.args"
  [[ -f $stem.stdin ]] && input=$stem.stdin
  cd "$work" # A program may write files.
  "$work/program" "${arguments[@]}" <"$input" >"$work/output" || { echo "$source failed" >&2 && exit 1; }
  for _ in $(seq "$reruns"); do
    BACKWARDS=1 "$work/program" "${arguments[@]}" <"$input" | cmp -s - "$work/output" ||
      { echo "$source depends on the schedule" >&2 && exit 1; }
  done
  cp "$work/output" "$stem.expected"
  cd - >/dev/null
done
