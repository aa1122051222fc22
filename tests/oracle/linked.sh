#!/usr/bin/env bash
# Writes main.expected for each program of several files. It needs gcc and g++.
set -euo pipefail
program=$(mktemp)
trap 'rm "$program"' EXIT
for folder in "$(dirname "$0")"/../conformance/data/linked/*; do
  # The order of the files is that of their initialisers: main first, and then the rest by name.
  mapfile -t others < <(find "$folder" -name '*.c*' ! -name 'main.*' | sort)
  gcc -w -fno-builtin "$folder"/main.c* "${others[@]}" -lstdc++ -o "$program"
  "$program" >"$folder/main.expected"
done
