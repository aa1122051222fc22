#!/usr/bin/env bash
# Asks a real GPU: gpu.sh [outputs] [sanitizer] [counters] [times] [microbenchmarks], or all five.
# It needs nvcc, compute-sanitizer, ncu and perl, and changes none of the GPU's settings.
# The answers go to tests/conformance/data/h100, or to ANSWERS. FLAGS adds options for nvcc.
set -euo pipefail
shopt -s extglob
root=$(realpath "$(dirname "$0")/../..")
data=$root/tests/conformance/data
answers=${ANSWERS:-$data/h100}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$answers"
cd "$work"

# An example's source, with N set to the size if it has one. The others take their size as an argument.
example() {
  local main=()
  [[ $1 == @(reduce|transpose)-* ]] && main=("$root/core/labs/gpu/src/gpu/examples/${1%-*}-main.cu")
  cat "$root/core/labs/gpu/src/gpu/examples/$1.cu" "${main[@]}" | sed "${2:+s/^#define N .*/#define N $2/}"
}

# Compiles every source in the current folder.
build() {
  printf '%s\n' *.cu | xargs -P "$(nproc)" -I{} \
    nvcc -w -std=c++17 -arch=native --extended-lambda -I"$data/cuda" -I"$data/h100" ${FLAGS:-} "$@" {} -o {}.out ||
    echo "not everything compiled" >&2
}

examples=$(cd "$root/core/labs/gpu/src/gpu/examples" && basename -s .cu !(*-main|kernel-only).cu)

programs() {
  [[ -d $work/programs ]] && cd "$work/programs" && return
  mkdir "$work/programs" && cd "$work/programs"
  for name in $examples; do example "$name" >"$name.cu"; done
  cp "$data"/cuda/*.@(cu|args|stdin) "$data"/h100/*.cu .
  build
}

# Runs a program with its arguments and input, under the tool that follows its name.
run() {
  local input=/dev/null
  [[ -f $1.stdin ]] && input=$1.stdin
  timeout 60 "${@:2}" "./$1.cu.out" $(cat "$1.args" 2>/dev/null) <"$input"
}

# The probes' outputs are recorded. The other programs' are compared with the emulation's.
outputs() {
  programs
  for name in $(basename -s .cu *.cu); do
    run "$name" >"$name.txt" || echo "$name ended with $?"
    [[ -f $data/h100/$name.cu ]] && cp "$name.txt" "$answers/$name.expected" && continue
    expected=$(find "$data/cuda" -name "$name.expected")
    if [[ $expected ]]; then diff "$expected" "$name.txt" || echo "$name differs"; else sed "s/^/$name: /" "$name.txt"; fi
  done
}

# Which tools complain of each example.
sanitizer() {
  programs
  echo example,tools >"$answers/sanitizer.csv"
  for name in $examples; do
    for tool in memcheck racecheck initcheck synccheck; do
      { run "$name" compute-sanitizer --tool $tool >"$name.$tool" 2>&1 || true; } &
    done
    wait
    found=$(grep -lE 'SUMMARY: [1-9]' "$name".*check | cut -d. -f2 | xargs || true)
    echo "$name,$found" >>"$answers/sanitizer.csv"
  done
}

# Adds up the columns of ncu's source page, for each line of the program itself.
by_line() {
  perl -ne '
    s/^"|"\s*$//g; @cells = split /","/;
    $own = /\.cu$/ if $cells[0] eq "File Path";
    @names = @cells if $cells[0] eq "Line No";
    next unless $own && $cells[0] =~ /^\d+$/;
    $sums{$cells[0]}{$names[$_]} += $cells[$_] for 4 .. $#cells;
    END {
      for $line (sort { $a <=> $b } keys %sums) {
        @row = map $sums{$line}{$_} + 0, "L2 Theoretical Sectors Global", "L1 Wavefronts Shared", "Divergent Branches";
        print join(",", $line, @row), "\n" if grep $_, @row;
      }
    }'
}

# Counted in a debug build, which keeps each access and branch on its own line.
counters() {
  mkdir "$work/counters" && cd "$work/counters"
  for name in $examples; do [[ $name == *-bug ]] || example "$name" >"$name.cu"; done
  build -G
  echo example,line,transactions,passes,divergences >"$answers/lines.csv"
  for name in $(basename -s .cu *.cu); do
    run "$name" ncu --clock-control none --section SourceCounters --import-source yes -o "$name" >/dev/null
    ncu -i "$name.ncu-rep" --page source --print-source cuda,sass --csv | by_line | sed "s/^/$name,/"
  done >>"$answers/lines.csv"
}

# Each launch at the example's own size, and at sizes that fill the GPU.
times() {
  mkdir "$work/times" && cd "$work/times"
  local cases=(reduce-{1..7}@{18,22} transpose-{naive,coalesced,padded}@{512,2048} copy@{1048576,16777216}
    {stride,aos-soa}@{32768,1048576} matmul-{naive,tiled}@{32,256,512})
  for case in "${cases[@]}"; do
    example "${case%@*}" "${case#*@}" | perl -pe 's/(\w+<<<.*\));/oracle::time([&] { $1; });/' >"$case.cu"
  done
  build -include "$root/tests/oracle/timed_launch.h"
  echo example,size,launch,kernel_us,events_us >"$answers/times.csv"
  for case in "${cases[@]}"; do
    "./$case.cu.out" "${case#*@}" 2>&1 >/dev/null | awk -v name="${case/@/,}" '{ print name "," NR - 1 "," $0 }'
  done >>"$answers/times.csv"
}

microbenchmarks() {
  nvcc -w -arch=native "$root/tests/oracle/microbenchmarks.cu" -o "$work/microbenchmarks"
  "$work/microbenchmarks" >/dev/null 2>"$answers/microbenchmarks.csv"
}

(($#)) || set -- outputs sanitizer counters times microbenchmarks
for part; do "$part"; done
