#!/usr/bin/env bash
# The zip carries its own code. This makes sure of a Python, and installs what students' programs may import.
set -euo pipefail
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
python3 -c 'import sys; sys.exit("The autograder needs Python 3.10 or later." if sys.version_info < (3, 10) else 0)'
python3 -m compileall -q "$(dirname "$0")"/{quizgen,lark} || true

# Each line is the libraries of some question. They get a folder of their own, which other questions cannot read.
source="$(cd "$(dirname "$0")" && pwd)"
[ -f "$source/libraries.txt" ] || exit 0
python3 -c 'import ctypes, pip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null ||
  { apt-get update && apt-get install -y python3-pip libseccomp2; }
number=0
while read -r -a names; do
  folder="$source/../libraries/$((number++))"
  mkdir -p "$folder"
  [ "${#names[@]}" = 0 ] || (umask 022 && python3 -m pip install --quiet --target "$folder" "${names[@]}" </dev/null)
done < "$source/libraries.txt"
