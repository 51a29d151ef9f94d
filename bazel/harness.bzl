"""The harness, for a tool that Bazel links with MLIR's static libraries."""

load("@rules_cc//cc:defs.bzl", "cc_library")

_MLIR = [
    "@llvm-project//llvm:Support",
] + ["@llvm-project//mlir:" + library for library in [
    "AsmParser",
    "BytecodeWriter",
    "CallOpInterfaces",
    "ControlFlowInterfaces",
    "FunctionInterfaces",
    "IR",
    "IRDLDialect",
    "LoopLikeInterface",
    "MlirOptLib",
    "Parser",
    "Pass",
    "Rewrite",
    "SideEffectInterfaces",
    "TransformUtils",
]]

def plumb_harness(name, mlir = _MLIR, copts = [], **kwargs):
    """Defines a library. A cc_binary that depends on it can be checked and watched.

    Args:
      name: the name of the library.
      mlir: MLIR's libraries, if they are not those of @llvm-project.
      copts: the tool's own flags, such as -fno-rtti.
      **kwargs: for the library, such as its visibility.
    """
    copts = copts + ["-std=c++20", "-w"]
    script = Label("//:cmake/name-hooks.sh")
    symbols = name + "_symbols"
    flags = symbols + "/plumb-wrap.rsp"

    # The compiler names the symbols to hook, as this MLIR spells them.
    cc_library(
        name = name + "_hooked",
        srcs = [Label("//:probe/hooks/names/HookedFunctions.cpp")],
        copts = copts + ["-fno-lto"],
        features = ["-thin_lto"],
        linkstatic = True,
        deps = mlir + [Label("//:harness_headers")],
    )
    native.genrule(
        name = name + "_name_hooks",
        srcs = [name + "_hooked", script],
        outs = [symbols + "/PlumbSymbols.h", flags],
        cmd = "set -- $(locations {}_hooked); sh $(location {}) $$1 $(RULEDIR)/{}".format(name, script, symbols),
    )
    cc_library(
        name = name,
        srcs = [Label("//:harness_sources"), symbols + "/PlumbSymbols.h"],
        additional_linker_inputs = [flags],
        copts = copts,
        includes = [symbols],
        linkopts = ["-fuse-ld=lld", "@$(location {})".format(flags), "-ldl"],
        linkstatic = True,
        local_defines = ["PLUMB_LINKED"],
        deps = mlir + [Label("//:harness_headers")],
        alwayslink = True,
        **kwargs
    )
