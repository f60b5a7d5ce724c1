"""Prints random programs on the types of programs.h.

usage: generate.py SEED COUNT

They avoid only what C++ leaves open or clang decides alone: the order of calls within an
expression, the sign of a NaN, and arithmetic on two literals.
"""
import random
import sys

SCALARS, VECTORS = ["a", "b", "c", "d", "e"], ["u", "v"]
LITERALS = ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "0.1", "3.0", "1.0009765625", "-0.7",
            "65520.0", "1e-6", "1e38"]


class Writer:
    def __init__(self, seed: str, callees: list[str]) -> None:
        self.random = random.Random(seed)
        self.callees = callees
        self.counters = ["k"]

    def pick(self, *choices):
        """Calls one of the functions given."""
        return self.random.choice(choices)()

    def index(self) -> str:
        return f"({self.random.choice(self.counters)} + {self.random.randrange(64)}) % SIZE"

    def leaf(self) -> str:
        if self.random.random() < 0.7:
            return self.random.choice(SCALARS)
        return self.pick(lambda: f"x[{self.index()}]", lambda: f"y[{self.index()}]",
                         lambda: f"{self.random.choice(VECTORS)}[{self.random.randrange(4)}]",
                         lambda: f"real({self.random.choice(self.counters)} + 1)")

    def literal(self) -> str:
        return f"real({self.random.choice(LITERALS)})"

    def operator(self) -> str:
        return self.random.choice("++--**/")

    def condition(self, leaf) -> str:
        relation = self.random.choice(["<", "<", ">", "<=", ">=", "==", "!="])
        return self.pick(lambda: f"{self.scalar(1, leaf)} {relation} {leaf()}",
                         lambda: f"{leaf()} {relation} {self.literal()}",
                         lambda: f"{self.random.choice(self.counters)} % 3 == 1")

    def scalar(self, depth: int, leaf=None) -> str:
        leaf = leaf or self.leaf
        if depth == 0:
            return leaf()

        def part() -> str:
            return self.scalar(self.random.randrange(depth), leaf)

        if self.random.random() < 0.45:
            return f"({part()} {self.operator()} {part()})"
        return self.pick(lambda: f"({part()} {self.operator()} {self.literal()})",
                         lambda: f"({self.literal()} {self.operator()} {part()})",
                         lambda: f"(-{part()})", lambda: f"fabs({part()})",
                         lambda: f"sqrt(fabs({part()}))",
                         lambda: f"fma({part()}, {part()}, {part()})",
                         lambda: f"({self.condition(leaf)} ? {part()} : {part()})",
                         lambda: f"real(float({part()}))")

    def vector(self, depth: int) -> str:
        if depth == 0:
            return self.random.choice(VECTORS)

        def part() -> str:
            return self.vector(self.random.randrange(depth))

        lanes = ", ".join(str(self.random.randrange(8)) for _ in range(4))
        return self.pick(lambda: f"({part()} {self.operator()} {part()})",
                         lambda: f"({part()} {self.operator()} {self.fresh_vector()})",
                         lambda: f"(-{part()})", lambda: f"SHUFFLE({part()}, {part()}, {lanes})")

    def fresh_vector(self) -> str:
        lanes = [self.pick(self.leaf, self.leaf, self.literal) for _ in range(4)]
        return f"(four{{{', '.join(lanes)}}})"

    def assignment(self) -> str:
        target, vector = self.random.choice(SCALARS), self.random.choice(VECTORS)
        other = self.random.choice(SCALARS)
        if self.random.random() < 0.4:
            return f"{target} = {self.scalar(self.random.randint(1, 3))};"
        return self.pick(lambda: f"{target} = x[{self.index()}];",
                         lambda: f"{target} = {self.literal()};",
                         lambda: f"{{ real old = {target}; {target} = {other}; {other} = old; }}",
                         lambda: f"y[{self.index()}] = {self.scalar(2)};",
                         lambda: f"record({self.scalar(2)});",
                         lambda: f"{vector} = {self.vector(2)};",
                         lambda: f"{vector} = {self.fresh_vector()};",
                         lambda: f"{vector}[k % 4] = {self.scalar(1)};")

    def event(self) -> str:
        counter = self.random.choice(self.counters)
        events = [lambda: f"set_mantissa(({counter} * 7 + {self.random.randrange(53)}) % 53);",
                  lambda: f"set_exponent(4 + ({counter} + {self.random.randrange(8)}) % 8);",
                  lambda: f"if ({self.condition(self.leaf)}) throw {self.scalar(1)};"]
        for callee in self.callees:
            events.append(lambda callee=callee: f"{self.random.choice(SCALARS)} = {callee}(x, y, "
                          f"{counter}, {self.scalar(1)}, {self.leaf()});")
        return self.pick(*events)

    def array_loop(self) -> str:
        """One that the vectoriser can take: a map, a sum, or with a value carried one turn."""
        def leaf() -> str:
            return self.random.choice(["x[n]", "x[n + 1]", "y[n]", "a", "b", "e"])

        self.counters.append("n")
        value = self.scalar(3, leaf)
        body = self.pick(lambda: f"y[n] = {value};", lambda: f"y[n] = {value}; e = x[n];",
                         lambda: f"y[n] = {value}; e = x[n] * b;", lambda: f"c = c + {value};",
                         lambda: f"if ({self.condition(leaf)}) y[n] = {value};")
        self.counters.pop()
        return f"for (int n = 0; n < SIZE - 1 - k % 8; n++) {{ {body} }}"

    def loop(self, depth: int) -> str:
        counter = f"i{depth}"
        turns = self.random.choice(["3", "k % 5", "2 + k % 7"])
        self.counters.append(counter)
        leave = self.random.choice(["break", "continue"])
        body = (f"{self.block(depth)} if ({self.condition(self.leaf)}) {leave}; "
                if self.random.random() < 0.3 else "") + self.block(depth)
        self.counters.pop()
        return f"for (int {counter} = 0; {counter} < {turns}; {counter}++) {{ {body} }}"

    def switch(self, depth: int) -> str:
        cases = "".join(f"case {label}: {self.random.choice([self.block(depth), ''])} "
                        f"{self.random.choice(['break;', 'break;', ';'])}\n" for label in range(4))
        return f"switch ({self.random.choice(self.counters)} % 5) {{\n{cases}}}"

    def statement(self, depth: int) -> str:
        if depth == 0 or self.random.random() < 0.55:
            return self.event() if self.random.random() < 0.12 else self.assignment()
        depth -= 1
        return self.pick(
            self.array_loop, lambda: self.loop(depth), lambda: self.loop(depth),
            lambda: self.switch(depth),
            lambda: f"if ({self.condition(self.leaf)}) {self.block(depth)} "
                    f"else {self.block(depth)}",
            lambda: f"try {{ {self.block(depth)} {self.event()} }} catch (real thrown) "
                    f"{{ a = thrown {self.operator()} {self.leaf()}; }}")

    def block(self, depth: int) -> str:
        return "{\n" + "".join(f"{self.statement(depth)}\n"
                               for _ in range(self.random.randint(1, 3))) + "}"

    def function(self, name: str, depth: int) -> str:
        inlining = self.random.choice(["", "__attribute__((noinline)) "])
        body = "\n".join(self.statement(depth) for _ in range(2 + 2 * depth))
        results = " ".join(f"record({value});" for value in [*SCALARS, "u[0]", "u[3]", "v[1]"])
        return (f"{inlining}static real {name}(const real *__restrict x, real *__restrict y, "
                "int k, real a, real b) {\nreal c = x[2], d = x[3], e = 1.5;\n"
                "four u = {x[4], x[5], x[6], x[7]}, v = {a, b, c, d};\n"
                f"{body}\n{results if depth > 1 else ''}\nreturn {self.scalar(2)};\n}}")


def main() -> None:
    seed, count = sys.argv[1], int(sys.argv[2])
    print('#include "programs.h"')
    for i in range(count):
        print(Writer(f"{seed} helper {i}", []).function(f"helper{i}", 1))
        print(Writer(f"{seed} program {i}", [f"helper{i}"]).function(f"program{i}", 2))
    print(f"PROGRAMS({', '.join(f'program{i}' for i in range(count))})")


main()
