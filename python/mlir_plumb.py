"""Turns a package's MLIR bindings into a tool for mlir-plumb's --opt.

    #!/usr/bin/env python3
    import mlir_plumb
    from my_compiler.mlir import ir, passmanager

    mlir_plumb.main(ir, passmanager, setup=register_my_dialects)

The script takes the flags of mlir-opt. Under mlir-plumb it stays, and forks
itself for each run, so that its imports are paid for once.
"""

import json
import os
import re
import socket
import sys
import traceback
from typing import Any, Callable, NoReturn, Optional

# Takes an attribute for each argument, as text, and gives one for each result. It
# gives None for a call that is not to be judged.
Function = Callable[[list[str]], Optional[list[str]]]
# Takes a module and the name of a function in it.
Interpreter = Callable[[Any, str], Function]

_SPLIT_MARKER = "// -----\n"
_SWITCHES = {
    "allow-unregistered-dialect": False,
    "interpret": False,
    "mlir-print-assume-verified": False,
    "mlir-print-debuginfo": False,
    "mlir-print-ir-after-all": False,
    "mlir-print-ir-before-all": False,
    "mlir-print-local-scope": False,
    "mlir-print-op-generic": False,
    "split-input-file": False,
    "verify-each": True,
    "version": False,
}
# The bindings have nothing that these could set.
_IGNORED = {
    "log-actions-to",
    "mlir-disable-threading",
    "mlir-print-op-on-diagnostic",
    "mlir-very-unsafe-disable-verifier-on-parsing",
}


class _UsageError(Exception):
    pass


class _Options:
    def __init__(self, arguments: list[str]) -> None:
        self.switches = dict(_SWITCHES)
        self.input = self.output = "-"
        self.pipeline: Optional[str] = None
        self.passes: list[str] = []
        words = iter(arguments)
        for word in words:
            name, has_value, value = word.lstrip("-").partition("=")
            if word == "-" or not word.startswith("-"):
                self.input = word
            elif name == "o":
                self.output = value if has_value else next(words, "-")
            elif name == "pass-pipeline":
                self.pipeline = value if has_value else next(words, "")
            elif name in self.switches:
                self.switches[name] = value.lower() not in ("0", "false")
            elif name not in _IGNORED:
                self.passes.append(name + ("{" + value + "}" if has_value else ""))
        if self.pipeline is not None and self.passes:
            raise _UsageError(f"--{self.passes[0]} cannot go with --pass-pipeline")


class _Tool:
    def __init__(
        self,
        ir: Any,
        passmanager: Any,
        setup: Optional[Callable[[Any], None]],
        interpreter: Optional[Interpreter],
        version: str,
    ) -> None:
        self.ir, self.manager = ir, passmanager.PassManager
        self.setup, self.interpreter, self.version = setup, interpreter, version

    def make_context(self) -> Any:
        context = self.ir.Context()
        # A forked process has no threads.
        context.enable_multithreading(False)
        if self.setup:
            with context:
                self.setup(context)
        return context

    def make_pipeline(self, options: _Options) -> Any:
        try:
            manager = self.manager.parse(options.pipeline or "builtin.module()")
            for each in options.passes:
                try:
                    manager.add(each)
                except ValueError as error:
                    # As mlir-opt does, nest a pass that is for another op.
                    anchor = re.search(r"restricted to '([^']*)'", str(error))
                    if not anchor:
                        raise
                    manager.add(f"{anchor[1]}({each})")
        except ValueError as error:
            reason = str(error).strip().splitlines()[0]
            raise _UsageError(reason.rpartition("error: ")[2]) from None
        manager.enable_verifier(options.switches["verify-each"])
        whens = ("before", "after")
        dumps = [options.switches[f"mlir-print-ir-{when}-all"] for when in whens]
        if any(dumps):
            manager.enable_ir_printing(*dumps)
        return manager

    def transform(self, text: str, name: str, options: _Options) -> Optional[str]:
        """Gives None after an error, which it has printed."""
        try:
            module = self.ir.Module.parse(text)
            self.make_pipeline(options).run(module.operation)
        except self.ir.MLIRError as failure:
            for error in failure.error_diagnostics:
                place = re.search(r'"([^"]*)"(:\d+:\d+)', str(error.location))
                where = "<unknown>:0"
                if place:
                    where = (name if place[1] == "-" else place[1]) + place[2]
                print(f"{where}: error: {error.message}", file=sys.stderr)
            return None
        printed: str = module.operation.get_asm(
            enable_debug_info=options.switches["mlir-print-debuginfo"],
            print_generic_op_form=options.switches["mlir-print-op-generic"],
            use_local_scope=options.switches["mlir-print-local-scope"],
            assume_verified=options.switches["mlir-print-assume-verified"],
        )
        quoted = json.dumps(name, ensure_ascii=False)
        return re.sub(r'"-"(?=:\d)', lambda _: quoted, printed).rstrip() + "\n"

    def interpret(self) -> None:
        if not self.interpreter:
            raise _UsageError("this tool has no interpreter")
        job = json.load(sys.stdin)
        if job["calls"]:
            module = self.ir.Module.parse(job["module"])
            for results in map(self.interpreter(module, job["function"]), job["calls"]):
                print(json.dumps(results), flush=True)

    def optimize(self, options: _Options, context: Any) -> int:
        context.allow_unregistered_dialects = options.switches[
            "allow-unregistered-dialect"
        ]
        self.make_pipeline(options)
        name = "<stdin>" if options.input == "-" else options.input
        source: Any = 0 if options.input == "-" else name
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            text = file.read()
        splits = options.switches["split-input-file"]
        outputs, lines = [], 0
        for part in text.split(_SPLIT_MARKER) if splits else [text]:
            outputs.append(self.transform("\n" * lines + part, name, options))
            lines += part.count("\n") + 1
        target: Any = 1 if options.output == "-" else options.output
        with open(target, "w", encoding="utf-8") as file:
            file.write(_SPLIT_MARKER.join(x or "" for x in outputs))
        return 1 if None in outputs else 0

    def run(self, arguments: list[str], context: Any) -> int:
        try:
            options = _Options(arguments)
            with context:
                if options.switches["version"]:
                    print(f"MLIR from Python, version {self.version}")
                elif options.switches["interpret"]:
                    self.interpret()
                else:
                    return self.optimize(options, context)
            return 0
        except (_UsageError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 1


def _serve(tool: _Tool, context: Any, descriptor: int) -> NoReturn:
    channel = socket.socket(fileno=descriptor).makefile("rwb")
    reply = b"ready"
    while True:
        channel.write(reply + b"\n")
        channel.flush()
        size = channel.readline()
        if not size:
            os._exit(0)
        words = channel.read(int(size)).split(b"\0")
        folder, scratch, *arguments = map(os.fsdecode, words)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.chdir(folder or ".")
                os.environ["TMPDIR"] = scratch
                status = tool.run(arguments, context)
                sys.stdout.flush()
            except BaseException:
                traceback.print_exc()
            os._exit(status)
        reply = b"%d" % os.waitpid(child, 0)[1]


def main(
    ir: Any,
    passmanager: Any,
    setup: Optional[Callable[[Any], None]] = None,
    interpreter: Optional[Interpreter] = None,
    version: str = "unknown",
) -> NoReturn:
    """Runs the tool, and exits.

    `ir` and `passmanager` are the bindings' modules of those names. `setup` gets
    the new context, to register dialects in it. With an `interpreter`, the script
    also serves for --interpreter. `version` goes into bug reports.
    """
    tool = _Tool(ir, passmanager, setup, interpreter, version)
    context = tool.make_context()
    descriptor = os.environ.pop("PLUMB_RESIDENT", None)
    if descriptor:
        _serve(tool, context, int(descriptor))
    sys.exit(tool.run(sys.argv[1:], context))
