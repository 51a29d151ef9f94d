#!/usr/bin/python3
"""Copies the engine's source, with a switch at each place where a rule applies.

The rules know C++, and nothing of what the engine or the fuzzer does.
"""
import argparse
import hashlib
import re
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, CursorKind as Kind, TypeKind

# Calls that only tell the processor or the allocator what is to come.
HINT = re.compile(r"prefetch|\breserve\b")
MACRO = re.compile(r"LLVM_\w+\(|MLIR_\w+\(|llvm_unreachable\(")
FUNCTIONS = {
    Kind.FUNCTION_DECL,
    Kind.CXX_METHOD,
    Kind.CONSTRUCTOR,
    Kind.DESTRUCTOR,
    Kind.FUNCTION_TEMPLATE,
}
JUMPS = {Kind.BREAK_STMT, Kind.CONTINUE_STMT}
INTEGERS = {TypeKind.INT, TypeKind.UINT, TypeKind.LONG, TypeKind.ULONG}
# What to add to the right side, so that the bound is in where it was out.
SHIFTS = {"<": "+", ">=": "+", ">": "-", "<=": "-"}


@dataclass
class Wrap:
    """Text to put around a piece of code. # stands for the mutant's number."""

    code: Cursor
    before: str
    after: str = ""


@dataclass
class Mutation:
    rule: str
    code: Cursor
    wraps: list[Wrap]


def without_casts(node: Cursor) -> Cursor:
    while (
        node.kind == Kind.UNEXPOSED_EXPR
        and len(inner := list(node.get_children())) == 1
    ):
        node = inner[0]
    return node


def is_written(parameter: cindex.Type) -> bool:
    return (
        parameter.kind == TypeKind.LVALUEREFERENCE
        and parameter.get_pointee().get_canonical().kind != TypeKind.RECORD
        and not parameter.get_pointee().is_const_qualified()
    )


class Rules:
    """Finds the mutations of one file."""

    def __init__(self, source: bytes) -> None:
        self.source = source

    def text(self, node: Cursor) -> str:
        code = self.source[node.extent.start.offset:node.extent.end.offset].decode()
        return " ".join(re.sub(r"//.*|/\*.*?\*/", "", code).split())

    def under(self, node: Cursor) -> Iterator[Mutation]:
        text = self.text(node)
        children = list(node.get_children())
        if node.kind.is_expression() or node.kind in (Kind.FOR_STMT, Kind.DECL_STMT):
            if MACRO.match(text) or re.match(r"[^{]*\bconstexpr\b", text):
                return
        if node.kind == Kind.VAR_DECL:
            # A variable's other children are the arguments of its type.
            children = [
                child
                for child in children[-1:]
                if child.extent.start.offset >= node.location.offset
                or child.extent.end.offset > node.location.offset
            ]
        statements = self.statements(node, children)
        hints = [each for each in statements if self.is_hint(each)]
        yield from self.conditions(node, children)
        yield from self.numbers(node, children)
        yield from self.arguments(node)
        for statement in statements:
            if statement not in hints and self.can_drop(statement):
                yield Mutation(
                    "drop",
                    statement,
                    [Wrap(statement, "if (plumb::mutant(#)) {} else ")],
                )
        for child in children:
            if child not in hints:
                yield from self.under(child)

    def is_hint(self, statement: Cursor) -> bool:
        return statement.kind.is_expression() and bool(
            HINT.search(self.text(statement).partition("(")[0])
        )

    @staticmethod
    def statements(node: Cursor, children: list[Cursor]) -> list[Cursor]:
        if node.kind == Kind.COMPOUND_STMT:
            return children
        if node.kind == Kind.IF_STMT:
            tests = Rules.tests_of(children)
            return children[children.index(tests[0]) + 1:] if tests else []
        if node.kind in (Kind.FOR_STMT, Kind.CXX_FOR_RANGE_STMT, Kind.WHILE_STMT):
            return children[-1:]
        return []

    @staticmethod
    def tests_of(children: list[Cursor]) -> list[Cursor]:
        """The condition of an `if` or a `while`, if there is one."""
        return [child for child in children if child.kind.is_expression()][:1]

    def can_drop(self, statement: Cursor) -> bool:
        return not MACRO.match(self.text(statement)) and (
            statement.kind.is_expression()
            or statement.kind in JUMPS
            or self.text(statement) == "return"
        )

    def conditions(self, node: Cursor, children: list[Cursor]) -> Iterator[Mutation]:
        def forced(test: Cursor, value: str) -> list[Wrap]:
            return [Wrap(test, f"plumb::forced(#, {value}, bool(", "))")]

        if node.kind in (Kind.IF_STMT, Kind.WHILE_STMT, Kind.CONDITIONAL_OPERATOR):
            # A variable that is declared as the condition cannot be wrapped.
            if children[0].kind == Kind.VAR_DECL:
                return
            for test in self.tests_of(children):
                yield Mutation(
                    "negate", test, [Wrap(test, "(plumb::mutant(#) != bool(", "))")]
                )
                body = children[children.index(test) + 1:]
                if (
                    node.kind == Kind.IF_STMT
                    and len(body) == 1
                    and not self.can_drop(body[0])
                ):
                    yield Mutation("skip", test, forced(test, "false"))
        elif node.kind == Kind.BINARY_OPERATOR and node.spelling in ("&&", "||"):
            for term in children:
                if without_casts(term).spelling != node.spelling:
                    neutral = "true" if node.spelling == "&&" else "false"
                    yield Mutation("ignore", term, forced(term, neutral))
        elif node.kind == Kind.CXX_BOOL_LITERAL_EXPR and self.text(node) in (
            "true",
            "false",
        ):
            yield Mutation("flip", node, [Wrap(node, "(plumb::mutant(#) != ", ")")])

    def numbers(self, node: Cursor, children: list[Cursor]) -> Iterator[Mutation]:
        if node.kind != Kind.BINARY_OPERATOR or any(
            child.type.get_canonical().kind not in INTEGERS for child in children
        ):
            return
        # A sum is a bound too, or an index.
        sign = SHIFTS.get(node.spelling)
        if node.spelling in ("+", "-", "==", "!="):
            sign = (
                "+" if without_casts(children[1]).kind == Kind.INTEGER_LITERAL else None
            )
        if sign:
            yield Mutation(
                "shift", node, [Wrap(children[1], "((", f") {sign} plumb::mutant(#))")]
            )

    def arguments(self, node: Cursor) -> Iterator[Mutation]:
        if (
            node.kind != Kind.CALL_EXPR
            or not node.referenced
            or "operator" in node.spelling
        ):
            return
        # What a call may write to cannot trade places with a temporary.
        if any(is_written(each.type) for each in node.referenced.get_arguments()):
            return
        given = [each for each in node.get_arguments() if self.text(each)]
        for left, right in zip(given, given[1:]):
            types = [each.type.get_canonical() for each in (left, right)]
            written = [
                without_casts(each).type.get_canonical() for each in (left, right)
            ]
            one, other = self.text(left), self.text(right)
            if (
                types[0] == types[1]
                and written[0] == written[1]
                and one != other
                and written[0].kind not in (TypeKind.DEPENDENT, TypeKind.UNEXPOSED)
                and not re.search(r"[{\"]", one + other)
            ):
                yield Mutation(
                    "swap",
                    node,
                    [
                        Wrap(left, f"(plumb::mutant(#) ? ({other}) : (", "))"),
                        Wrap(right, f"(plumb::mutant(#) ? ({one}) : (", "))"),
                    ],
                )
                return


def function_bodies(node: Cursor, engine: Path) -> Iterator[tuple[Cursor, Cursor]]:
    for child in node.get_children():
        if not child.location.file or not child.location.file.name.startswith(
            f"{engine}/"
        ):
            continue
        if child.kind not in FUNCTIONS:
            yield from function_bodies(child, engine)
        elif not HINT.search(child.spelling) and not child.is_default_method():
            yield from (
                (child, body)
                for body in child.get_children()
                if body.kind == Kind.COMPOUND_STMT
            )


def parse(engine: Path, sources: list[str], flags: list[str]) -> cindex.TranslationUnit:
    whole = "".join(f'#include "{engine / source}"\n' for source in sources)
    unit = cindex.Index.create().parse(
        "engine.cpp",
        ["-std=c++20", f"-I{engine.parent}", *flags],
        [("engine.cpp", whole)],
    )
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= cindex.Diagnostic.Error:
            sys.exit(str(diagnostic))
    return unit


def insert(source: bytes, wraps: list[tuple[int, Wrap]]) -> bytes:
    """Of two wraps around the same code, the earlier one goes outside."""
    pieces = []
    for order, (number, wrap) in enumerate(wraps):
        start, end = wrap.code.extent.start.offset, wrap.code.extent.end.offset
        is_statement = not wrap.after
        pieces.append(
            (
                (start, 1, not is_statement, -end, order),
                wrap.before.replace("#", str(number)),
            )
        )
        pieces.append(
            ((end, 0, False, -start, -order), wrap.after.replace("#", str(number)))
        )
    for (offset, *_), text in sorted(pieces, reverse=True):
        source = source[:offset] + text.encode() + source[offset:]
    return source


def read_reasons(path: Path) -> dict[str, str]:
    return {
        name: f"{verdict}\t{' '.join(group['reason'].split())}"
        for verdict, groups in tomllib.loads(path.read_text()).items()
        for group in groups
        for name in group["mutants"]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("survivors", type=Path)
    parser.add_argument("engine", type=Path)
    parser.add_argument("copy", type=Path)
    parser.add_argument("listing", type=Path, help="gets a line for each mutant")
    parser.add_argument("--sources", nargs="+", required=True)
    parser.add_argument("--includes", nargs="+", required=True)
    args = parser.parse_args()

    sources = {
        path: path.read_bytes()
        for path in args.engine.rglob("*")
        if path.suffix in (".cpp", ".h")
    }
    unit = parse(
        args.engine, args.sources, [f"-isystem{folder}" for folder in args.includes]
    )
    reasons = read_reasons(args.survivors)
    wraps: dict[Path, list[tuple[int, Wrap]]] = defaultdict(list)
    lines: dict[str, str] = {}
    seen: Counter[str] = Counter()
    done = set()
    for function, body in function_bodies(unit.cursor, args.engine):
        path = Path(body.location.file.name)
        rules = Rules(sources[path])
        for mutation in rules.under(body):
            # Clang shows some code twice, such as a lambda's captures.
            extent = mutation.code.extent
            if (
                place := (path, mutation.rule, extent.start.offset, extent.end.offset)
            ) in done:
                continue
            done.add(place)
            # A name outlasts changes elsewhere, and so do the reasons.
            code = rules.text(mutation.code)
            key = f"{path.stem} {function.spelling} {mutation.rule} {code}"
            seen[key] += 1
            digest = hashlib.sha1(f"{key} {seen[key]}".encode()).hexdigest()[:5]
            name = f"{path.stem}/{mutation.rule}-{digest}"
            wraps[path] += [(len(lines), wrap) for wrap in mutation.wraps]
            lines[name] = (
                f"{name} {path.relative_to(args.engine)}:{extent.start.line}: "
                f"{mutation.rule} `{code[:70]}`\t{reasons.get(name, '')}\n"
            )

    for path, source in sources.items():
        copy = args.copy / path.relative_to(args.engine)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(insert(source, wraps[path]))
    (args.copy / "MutantNames.inc").write_text(
        "".join(f'"{name}",\n' for name in lines)
    )
    args.listing.write_text("".join(lines.values()))
    for name in reasons.keys() - lines.keys():
        print(
            f"{args.survivors}: warning: the engine no longer has {name}",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
