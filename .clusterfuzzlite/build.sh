#!/usr/bin/env bash
# Builds the libFuzzer targets for ClusterFuzzLite and OSS-Fuzz, which set CC, CXX,
# CFLAGS, CXXFLAGS, LIB_FUZZING_ENGINE, SRC, WORK and OUT.
set -euo pipefail
cd "$SRC/mlir-plumb"
build=$WORK/mlir-plumb
fuzzers=(plumb-fuzz-rollback-on plumb-fuzz-rollback-off plumb-fuzz-parsers)

# libMLIR.so was built with libstdc++, and without the types that UBSan looks for.
flags="${CXXFLAGS//-stdlib=libc++/} -fno-sanitize=vptr,function"
# The fuzzers run on another machine. An old-style path also holds for what they load.
# shellcheck disable=SC2016
cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags -DNDEBUG" \
  -DCMAKE_BUILD_RPATH='$ORIGIN/lib' -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags \
  -DPLUMB_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" -DPLUMB_TESTS=OFF -DPLUMB_BENCHMARKS=OFF
cmake --build "$build" --target "${fuzzers[@]}"

mkdir -p "$OUT/lib"
for fuzzer in "${fuzzers[@]}"; do
  cp "$build/bin/$fuzzer" "$OUT"
  # All but the C library's own parts, which must be those of that machine.
  ldd "$build/bin/$fuzzer" |
    sed -nE '/\s(libc|libm|libdl|librt|libpthread|libresolv)\.so/d; s/.* => (.*) \(0x.*/\1/p' |
    xargs -d '\n' cp --update --dereference --target-directory="$OUT/lib"
done

# A scenario of the usual size takes a thousand choices, and any bytes give one.
# MLIR is not instrumented, and IR that a fault has damaged is never freed.
for mode in on off; do
  printf '%s\n' '[libfuzzer]' 'max_len = 3000' 'len_control = 0' 'detect_leaks = 0' \
    '[asan]' 'detect_leaks = 0' 'allow_user_poisoning = 0' >"$OUT/plumb-fuzz-rollback-$mode.options"
done
cmake -E tar cf "$OUT/plumb-fuzz-parsers_seed_corpus.zip" --format=zip \
  corpus/known.json corpus/behaviours test/lit/Inputs/parsers test/team/Inputs
