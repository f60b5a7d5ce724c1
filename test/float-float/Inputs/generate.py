"""generate.py SEED COUNT: prints random programs in the form that programs.hpp describes."""
import random
import sys
from collections.abc import Callable

VARIABLES = [f"v{i}" for i in range(5)]
CONSTANTS = ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "0.25", "10.0", "0.1", "-7.0",
             "1e-3", "0x1p-40", "0x1p40", "16777217.0"]
RARE_CONSTANTS = ["1e300", "0x1p-300", "HUGE_VAL", "0x1p-100", "0x1p127", "1e-40"]
HELPERS = 2


def one_of(*choices: tuple[int, Callable[[], str]]) -> str:
    return random.choices([make for _, make in choices], [weight for weight, _ in choices])[0]()


class Program:
    def __init__(self, number: int) -> None:
        self.number = number
        self.names = VARIABLES
        self.may_call = False

    def leaf(self) -> str:
        return one_of((24, lambda: random.choice(self.names)),
                      (4, lambda: f"in[{random.randrange(8)}]"),
                      (7, lambda: f"Real({random.choice(CONSTANTS)})"),
                      (1, lambda: f"Real({random.choice(RARE_CONSTANTS)})"),
                      (2, lambda: f"Real({self.integer()})"),
                      (1, lambda: f"Real(float({self.integer()}) / 4)"))

    def integer(self) -> str:
        kind = random.choice(["int", "int", "short", "unsigned", "long long"])
        return f"({kind})n[{random.randrange(8)}]"

    def condition(self, depth: int) -> str:
        def relation() -> str:
            return random.choice(["<", "<=", ">", ">=", "==", "!="])

        test = random.choice(["isnan", "isinf", "isfinite", "signbit"])
        return one_of((6, lambda: f"{self.value(depth)} {relation()} {self.value(depth)}"),
                      (2, lambda: f"{self.value(depth)} {relation()} Real(0.0)"),
                      (1, lambda: f"!({self.value(depth)} {relation()} {self.leaf()})"),
                      (1, lambda: f"{test}_of({self.value(depth)})"),
                      (4, lambda: f"{self.integer()} & {1 << random.randrange(3)}"))

    def value(self, depth: int) -> str:
        if depth <= 0 or random.random() < 0.2:
            return self.leaf()

        def x() -> str:
            return self.value(depth - 1)

        def call(names: str, count: int) -> Callable[[], str]:
            return lambda: f"{random.choice(names.split())}({', '.join(x() for _ in range(count))})"

        helper = f"helper_{self.number}_{random.randrange(HELPERS)}"
        return one_of((20, lambda: f"({x()} {random.choice('++--***/')} {x()})"),
                      (2, lambda: "({0} * {0})".format(random.choice(self.names))),
                      (2, lambda: f"(-{x()})"),
                      (3, call("fabs fabs sqrt", 1)),
                      (2, call("fmin fmax copysign", 2)),
                      (1, call("fma", 3)),
                      (2, call("floor ceil trunc round through_float through_int outside", 1)),
                      (4, lambda: f"({self.condition(depth - 1)} ? {x()} : {x()})"),
                      (3 * self.may_call, lambda: f"{helper}(in, n, {x()}, {x()})"))

    def block(self, depth: int) -> str:
        return "{\n" + "\n".join(self.statement(depth) for _ in range(random.randint(1, 3))) + "\n}"

    def loop(self, depth: int) -> str:
        leave = f"if ({self.condition(1)}) break;" if random.random() < 0.4 else ""
        return (f"for (int i = 0; i < (n[{random.randrange(8)}] & 3); i++) "
                f"{{ {self.block(depth)} {leave} }}")

    def array_loop(self) -> str:
        self.names, self.may_call = [*VARIABLES[:2], "in[i]", "in[i + 1]", "in[i + 2]"], False
        body = one_of((3, lambda: f"out[SCALARS + i] = {self.value(2)};"),
                      (1, lambda: f"if ({self.condition(1)}) out[SCALARS + i] = {self.value(2)};"),
                      (1, lambda: f"v4 = v4 + {self.value(1)};"))
        self.names, self.may_call = VARIABLES, True
        return f"for (int i = 0; i < LENGTH - (n[0] & 3); i++) {body}"

    def statement(self, depth: int) -> str:
        target, source = random.choice(VARIABLES), random.choice(VARIABLES)
        nested = int(depth > 0)
        return one_of(
            (10, lambda: f"{target} = {self.value(2)};"),
            (2, lambda: f"{target} = {source};"),
            (2, lambda: f"out[{random.randrange(5, 12)}] = {source};"),
            (2, lambda: f"EXPECT_ONE_MEANING({source});"),
            (3 * nested, lambda: f"if ({self.condition(1)}) {self.block(depth - 1)}"),
            (2 * nested, lambda: f"if ({self.condition(1)}) {self.block(depth - 1)} "
                                 f"else {self.block(depth - 1)}"),
            (3 * nested, lambda: self.loop(depth - 1)),
            (nested, lambda: f"switch (n[1] & 7) {{ case 0: case 3: {self.block(0)} "
                             f"case 1: break; case 2: case 5: {self.block(0)} }}"),
            (int(depth == 2), self.array_loop))

    def text(self) -> str:
        self.names = ["x", "y"]
        lines = [f"HELPER(helper_{self.number}_{i}) {{ return {self.value(2)}; }}"
                 for i in range(HELPERS)]
        self.names, self.may_call = VARIABLES, True
        lines.append(f"PROGRAM(program_{self.number}) {{")
        lines += [f"Real {name} = in[{i}]{random.choice(['', ' * Real(3.0)'])};"
                  for i, name in enumerate(VARIABLES)]
        lines += [self.statement(2) for _ in range(random.randint(2, 5))]
        lines += [f"out[{i}] = {name};" for i, name in enumerate(VARIABLES)
                  if random.random() < 0.7]
        return "\n".join([*lines, "}"])


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    random.seed(seed)
    print(*(Program(number).text() for number in range(count)), sep="\n")
    print("extern const Program<Real> PROGRAMS[] = {",
          *(f"program_{number}," for number in range(count)), "nullptr};")


if __name__ == "__main__":
    main()
