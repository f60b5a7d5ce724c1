"""Outputs as programs really write them, with the digits that each must yield."""
from scripted import compare, expect, refusal


def numbers() -> None:
    for reference, output in [
        ("x = 2.0", "x = 2.002"), ("x=-2.0e+10,", "x=-2.002E10,"), ("x .5", "x .5005"),
        ("x 0.2000D+01", "x 0.2002d+01"), ("x 0.2000-150", "x 0.2002-150"),
        ("x 2.0kg", "x 2.002kg"), ("x 0x1p+1", "x 2.002"), ("x (2.0,1.0)", "x (2.002,1.0)"),
        ("x 1e-310", "x 1.001e-310"), ("x 1e308", "x 1.001e308"), ("x 2", "x 2.002"),
        ("x: 2.0.", "x: 2.002."), ("x 1.0-2.0", "x 1.0-2.002"),
        ("x 2000000000000000000000000.0", "x 2.002e24"),
        ("\ufeffx = 2.0\r\n\r\n", "x   =\t2.002\n"), ("\033[1mx\033[0m 2.0", "x \033[31m2.002"),
    ]:
        expect(compare(reference, output), 3, "x", missing_rows=0)
    expect(compare("x 3.1415926535897931", "x 3.1415926535897936"), 15.85)
    expect(compare("x 1.50", "x 1.5e0"), identical=True)
    for special in ["nan", "-nan", "NaN", "inf", "-Infinity", "********", "-nan(ind)"]:
        expect(compare("x 2.0\n", f"x {special}\n", "--digits 1"), 0, "x", holds=False)
        expect(compare(f"x {special} y 2.0", f"x {special} y 2.002"), 3, "y")
    expect(compare("x inf y 1.0", "x -inf y 1.0"), 0, "x")
    expect(compare("run_2 v1.2.3 3f2a info 2.0", "run_2 v1.2.3 3f2a info 2.002"), 3, numbers=1)
    expect(compare("caf\udce9 2.0", "caf\udce9 2.002"), 3, "caf\ufffd")


def zeros() -> None:
    expect(compare("x 0.0\n", "x 1e-5\n"), 5)
    expect(compare("x 0.0\nx 100.0\n", "x 1e-5\nx 100.0\n"), 7)
    expect(compare("x 0.0\n", "x -0.0\n"), identical=True)


def integers() -> None:
    run = compare("count 1000000\nx 2.0\n", "count 1000001\nx 2.002\n", "--digits 2")
    expect(run, 3, "x", changed_integers=1, holds=False)
    assert "--ignore" in run["notes"]
    expect(compare("sum 18446744073709551557", "sum 18446744073709551556"), changed_integers=1)
    expect(compare("sum 0xfedcba9876543210", "sum 0xfedcba9876543211"), changed_integers=1)
    expect(compare("x 1000\nx 2.5\n", "x 1001\nx 2.5\n"), 3, changed_integers=0)
    expect(compare("n 10\nx 1.0", "n 12\nx 1.0", "--abs n=2"), holds=True)
    expect(compare("n 10\nx 1.0", "n 12\nx 1.0", "--rel 0.5"), holds=False)


def tables() -> None:
    for text in ["t,energy,mass\n1,5.0,2.0\n2,6.0,{}\n",
                 '"t","energy, total","mass"\r\n1,5.0,2.0\r\n2,6.0,"{}"\r\n',
                 "t\ttotal energy\tmass\n1\t5.0\t2.0\n2\t6.0\t{}\n",
                 "Results\n\n# t  energy mass\n------\n 1 5.0 2.0\n 2 6.0 {}\n",
                 "| t | energy | mass |\n|---|---|---|\n| 1 | 5.0 | 2.0 |\n| 2 | 6.0 | {} |\n"]:
        pair = text.format("2.0"), text.format("2.002")
        expect(compare(*pair), 3, "mass at t 2", numbers=4)
        expect(compare(*pair, "--ignore MASS"), identical=True)
        expect(compare(*pair, "--select energy"), identical=True, numbers=2)
    expect(compare("t;mass\n1;2,0\n2;2,0\n", "t;mass\n1;2,0\n2;2,002\n"), 3, "mass at t 2")
    pair = "name,value\nleft,1.0\nright,2.0\n", "name,value\nright,2.002\nleft,1.0\n"
    expect(compare(*pair), 3, "value of right")
    expect(compare(*pair, "--ignore right"), identical=True)
    expect(compare("1.0 2.0\n3.0 4.0\n", "1.0 2.2\n3.003 4.0\n", "--select 1"), 3, "column 1")
    for text in ["Starting the main loop\na 1.0 b {}\n", "Starting, please wait\na 1.0, b {}\n"]:
        expect(compare(text.format(2.0), text.format(2.002), "--ignore a"), 3, "b", numbers=1)
    wide = " ".join(["1.5"] * 5000)
    expect(compare(f"x {wide} 2.0\n", f"x {wide} 2.002\n"), 3, "x", numbers=5001)


def json_documents() -> None:
    reference = '{"a": {"mass": [1.0, 2.0]}, "ok": true, "note": "a \\" 5"}'
    reordered = '{\n "note": "a \\" 5",\n "ok": true,\n "a": {\n  "mass": [1.0,\n 2.002]}}\n'
    expect(compare(reference, reordered), 3, "a.mass[1]", numbers=2, missing_rows=0)
    expect(compare(reference, reference.replace("true", "false"), "--digits 3"), holds=False)
    for special in ["null", "NaN", '"NaN"', "-inf"]:
        expect(compare(reference, reference.replace("2.0", special)), 0)
    expect(compare('[{"name": "a", "x": 1.0}, {"name": "b", "x": 2.0}]',
                   '[{"name": "b", "x": 2.002}, {"name": "a", "x": 1.0}]'), 3, "x[1]")
    expect(compare('[INFO] go\n{"step": 1, "x": 1.0}\n{"step": 2, "x": 2.0}\ny 1.0\n',
                   '[INFO] go\n{"step": 2, "x": 2.002}\ny 1.0\n'), 3, missing_rows=1)
    expect(compare('{"x": 1.0, "y": 2.0}', '{"x": 1.5, "y": 2.002}', "--ignore x"), 3, "y")
    for broken, cause in [('{"x": 2.0, "y" 1}', "colon"), ('{"x": 2.0, "y": [', "last bracket"),
                          ('{"x": 2.0, "y": ' + "[" * 100, "64 levels")]:
        run = compare(broken, broken.replace("2.0", "2.002"))
        expect(run, 3)
        assert "broken JSON" in run["notes"] and cause in run["notes"], run


def steps(count: int, start: int = 1) -> str:
    return "".join(f"step {step} x {step}.5\n" for step in range(start, count + 1))


def rows() -> None:
    goal = "--digits 2"
    expect(compare(steps(9) + "end 2.0", steps(6) + "end 2.002", goal), 3, "end", missing_rows=3,
           holds=True)
    expect(compare(steps(6) + "end 2.0", steps(9) + "end 2.002", goal), 3, extra_rows=3, holds=True)
    expect(compare(steps(9), steps(9, start=3)), 17, missing_rows=2)
    expect(compare(steps(9), steps(6), goal), missing_rows=3, holds=False)
    expect(compare("a 1.0\nb 2.0\n", "b 2.0\n", goal), missing_rows=1, holds=False)
    expect(compare("a 1.0\n", "", goal), missing_rows=1, holds=False)
    expect(compare("PASSED\nx 1.0\n", "FAILED\nx 1.0\n", goal), holds=False)
    expect(compare("rank 1 x 1.0\nrank 0 x 2.0\n", "rank 0 x 2.002\nrank 1 x 1.0\n"), 3,
           "x at rank 0")
    expect(compare("took 17 x 2.0\ntook 12 x 1.0\n", "took 15 x 2.002\ntook 12 x 1.0\n"), 3,
           changed_integers=1, missing_rows=0)
    expect(compare("t 0.1 x 1.0\nt 0.2 x 2.0\n", "t 0.05 x 9.0\nt 0.1 x 1.0\nt 0.2 x 2.002\n",
                   "--key t"), 3, "x at t 0.2", extra_rows=1)


def many_rows() -> None:
    """More rows out of order, and more labels, than are held in memory."""
    lines = steps(60000).splitlines(keepends=True)
    changed = "".join(reversed(lines)).replace("step 7 x 7.5", "step 7 x 7.5075")
    expect(compare("".join(lines), changed), 3, "x at step 7", numbers=60000, missing_rows=0)
    table = "gene,level\n" + "".join(f"g{i},2.0\n" for i in range(20000))
    changed = table.replace("g19000,2.0", "g19000,2.002")
    expect(compare(table, changed), 3, numbers=20000)
    expect(compare(table, changed, "--ignore g19000"), identical=True)
    expect(compare(table, table.replace("g19000,2.0\n", ""), "--digits 3"), holds=False)


def variation() -> None:
    text = "on {}\nx {} took {} s\nat 2031-05-06 {}\n"
    run = compare(text.format("ann", "2.0", "0.11", "10:11:12"),
                  text.format("cy", "2.002", "0.5", "10:11:13"), "--digits 2",
                  text.format("bo", "2.0", "0.12", "10:11:12"))
    expect(run, 3, "x", holds=True, left_out=["on ann", "took"], extra_rows=0)
    for timer in ["Elapsed: {}", "CPU time = {}", "solved in {} s", "{} seconds"]:
        pair = f"{timer.format(0.25)}\nx 2.0", f"{timer.format(0.75)}\nx 2.002"
        run = compare(*pair)
        expect(run, 3, "x")
        assert "look like timers" in run["notes"], run
    expect(compare("time 0.25", "time 0.275", "--select time"), 1)
    expect(compare("time 0.2500001", "time 0.275"), 1)
    run = compare("x 2.0", "x 2.002", second="x 2.00000000000002")
    expect(run, 3, left_out=[])
    assert "agree to 14.0 digits" in run["notes"]
    assert "two fp64 runs differ in 'x'" in refusal("x 1.0", second="x 2.0")


def criteria() -> None:
    text = "final: energy {} residual {}\nmass 3.0\n"
    pair = text.format(2.0, 1e-16), text.format(2.002, 1e-7)
    expect(compare(*pair, "--digits 2"), 0, "residual", holds=False)
    for options in ["--ignore residual", "--ignore ' Resid* '", "--select energy,mass",
                    "--select final --ignore residual", "--abs residual=1e-6", "--abs 1d-6"]:
        expect(compare(*pair, f"--digits 2 {options}"), 3, "final: energy", holds=True)
    expect(compare(*pair, "--digits 2 --abs residual=1e-8"), holds=False, out_of_tolerance=1)
    expect(compare(*pair, "--digits 9 --abs residual=1 --rel energy=2e-3"), holds=True)
    expect(compare(*pair, "--digits 1 --abs residual=1 --rel energy=5e-4"), holds=False)
    expect(compare(*pair, "--rel 1e-2 --abs 1e-6"), holds=True)
    expect(compare(*pair, "--rel 1e-4 --abs 1e-6"), holds=False)
    expect(compare("7 iterations, 2.0 volts", "9 iterations, 2.002 volts",
                   "--digits 2 --ignore iterations"), 3, "volts", holds=True)
    assert "'enrgy' matches nothing" in refusal(pair[0], "--select enrgy")
    assert "no finite number counts" in refusal(pair[0], "--ignore '*'")
    assert "printed precision limits" in compare("x 2.5", "x 2.5", "--digits 9")["notes"]


def refusals() -> None:
    assert "prints no numbers" in refusal("")
    assert "prints no numbers" in refusal("all done\n")
    assert "no finite number" in refusal("x nan\n")
    assert "not text; give --check" in refusal("\0\1 2.0")


for group in [numbers, zeros, integers, tables, json_documents, rows, many_rows, variation,
              criteria, refusals]:
    group()
