"""Run every benchmark, or the named ones: python -m tests.benchmarks [fitting ...]"""

import sys
from importlib import import_module

PARTS = ["fitting", "pruning", "predicting", "million", "helpers", "checks", "lessons", "widgets"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {' '.join(PARTS)}")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    import_module(f"tests.benchmarks.{part}").main()
