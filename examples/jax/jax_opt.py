#!/usr/bin/env python3
"""jaxlib's MLIR as an opt tool, with StableHLO's reference interpreter."""

import re
from typing import Any

import jaxlib.version
import mlir_plumb
import numpy
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import chlo, stablehlo


def setup(context: Any) -> None:
    registry = ir.DialectRegistry()
    _jax_mlir_ext.register_dialects(registry)
    context.append_dialect_registry(registry)
    stablehlo.register_dialect(context)
    chlo.register_dialect(context)
    stablehlo.register_stablehlo_passes()
    # Some dialects, such as linalg, are only loaded by a pass that makes their ops.
    loader = "builtin.module(stablehlo-legalize-to-linalg)"
    passmanager.PassManager.parse(loader).run(ir.Module.parse("").operation)


def parts_of(tensor: Any) -> list[str]:
    """The bindings cannot hold a complex constant, so it travels in two parts."""
    whole = str(tensor)
    part = re.sub(r"complex<(\w+)>", r"\1", whole)
    return [whole] if part == whole else [part, part]


def write_main(callee: str, signature: Any) -> str:
    ports, body, arguments, results = [], [], [], []
    for n, tensor in enumerate(signature.inputs):
        parts = parts_of(tensor)
        ports += [f"%a{n}_{k}: {part}" for k, part in enumerate(parts)]
        arguments.append(f"%a{n}_0" if len(parts) == 1 else f"%a{n}")
        if len(parts) == 2:
            body.append(f"%a{n} = stablehlo.complex %a{n}_0, %a{n}_1 : {tensor}")
    count = len(signature.results)
    body.append(f"%r:{count} = call @{callee}({', '.join(arguments)}) : {signature}")
    for n, tensor in enumerate(signature.results):
        parts = parts_of(tensor)
        if len(parts) == 1:
            results.append(f"%r#{n}")
        for op in ("real", "imag") if len(parts) == 2 else ():
            body.append(f"%{op}{n} = stablehlo.{op} %r#{n} : ({tensor}) -> {parts[0]}")
            results.append(f"%{op}{n}")
    types = ", ".join(part for tensor in signature.results for part in parts_of(tensor))
    body.append(f"return {', '.join(results)} : {types}")
    return f"func.func @main({', '.join(ports)}) -> ({types}) {{ {' '.join(body)} }}"


def interpret(module: Any, name: str) -> mlir_plumb.Function:
    # The interpreter starts at the function named main.
    symbols = ir.SymbolTable(module.operation)
    signature = symbols[name].attributes["function_type"].value
    if "main" in symbols:
        ir.SymbolTable.replace_all_symbol_uses("main", "_main", module.operation)
        ir.SymbolTable.set_symbol_name(symbols["main"], "_main")
    main = write_main("_main" if name == "main" else f'"{name}"', signature)
    program = ir.Module.parse("\n".join([*map(str, module.body), main]))

    def call(arguments: list[str]) -> list[str]:
        texts = [
            re.sub(r"\((.*?),(.*?)\)", side, part)
            for argument in arguments
            for side, part in zip((r"\1", r"\2"), parts_of(argument))
        ]
        given = iter(stablehlo.eval_module(program, [*map(ir.Attribute.parse, texts)]))
        results = []
        for tensor in signature.results:
            if len(parts_of(tensor)) == 1:
                results.append(str(next(given)))
            else:
                both = numpy.stack([numpy.array(next(given)) for _ in "ri"], axis=-1)
                results.append(f'dense<"0x{both.tobytes().hex()}"> : {tensor}')
        return results

    return call


VERSION = f"jaxlib {jaxlib.version.__version__}"
mlir_plumb.main(ir, passmanager, setup, interpret, VERSION)
