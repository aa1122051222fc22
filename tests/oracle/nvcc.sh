#!/usr/bin/env bash
# Records in data/cuda/nvcc.txt whether nvcc compiles the given programs, or every CUDA test program and example.
# It needs no GPU: micromamba create -p DIR -c conda-forge cuda-nvcc=12.9 cuda-cudart-dev
set -euo pipefail
cd "$(dirname "$0")/../.."
data=tests/conformance/data
record=$data/cuda/nvcc.txt
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

(($#)) || { : >$record && set -- $data/{cuda,c/errors}/*.cu core/labs/gpu/src/gpu/examples/*.cu; }
for source; do
  # These are the second halves of examples.
  [[ $source == *-main.cu ]] && continue
  # The lab needs no #include for the C library. With -cuda, nvcc checks both sides but assembles no host code.
  verdict=accepts
  nvcc -std=c++17 -arch=sm_75 --extended-lambda -w -include stdio.h -include stdlib.h \
    -cuda "$source" -o "$work/out.ii" &>/dev/null || verdict=rejects
  sed -i "\# $source\$#d" $record
  echo "$verdict $source" >>$record
done
LC_ALL=C sort -k2 -o $record $record
