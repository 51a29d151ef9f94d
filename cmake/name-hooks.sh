#!/bin/sh
# name-hooks.sh OBJECT FOLDER: reads the symbols from the object of
# probe/hooks/names/HookedFunctions.cpp, and writes three files into FOLDER:
#
#   PlumbSymbols.h   a macro for each symbol, for the harness's include path
#   plumb-wrap.rsp   the flags that link the harness into a static tool
#   plumb-probe.map  what the preloaded probe exports
set -eu
mkdir -p "$2"
# A destructor has two symbols, and callers use the first.
"${NM:-nm}" --format=sysv --defined-only --extern-only "$1" | tr -d ' ' |
  awk -F'|' '$7 ~ /^PLUMB_/ && $1 !~ /D2Ev$/ { print "#define " $7 " \"" $1 "\"" }' |
  LC_ALL=C sort >"$2/PlumbSymbols.h"
symbols=$(cut -d'"' -f2 "$2/PlumbSymbols.h")
: "${symbols:?$1 defines no hooked function; compile it without link-time optimization}"
# shellcheck disable=SC2086
printf -- '-Wl,--wrap=%s\n' $symbols >"$2/plumb-wrap.rsp"
# shellcheck disable=SC2086
echo "{ global: $(printf '%s; ' $symbols) malloc; free; __libc_start_main; local: *; };" >"$2/plumb-probe.map"
