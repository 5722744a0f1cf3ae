#!/usr/bin/env bash
# The zip carries all the code that it needs, so this only makes sure of a Python, and compiles that code once.
set -euo pipefail
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
python3 -c 'import sys; sys.exit("The autograder needs Python 3.10 or later." if sys.version_info < (3, 10) else 0)'
python3 -m compileall -q "$(dirname "$0")"/{quizgen,lark} || true
