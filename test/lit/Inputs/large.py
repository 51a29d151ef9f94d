"""large.py blocks|ops COUNT: prints a function of that size, which needs no casts."""

import sys

count = int(sys.argv[2])
print("func.func @large(%v0: i32) {")
for n in range(count):
    if sys.argv[1] == "blocks":
        print(f"  cf.br ^b{n}\n^b{n}:")
    else:
        print(f"  %v{n + 1} = arith.addi %v{n}, %v0 : i32")
print("  return\n}")
