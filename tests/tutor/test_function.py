import sys

import pytest
from dtlearn.tutor.lessons import Case, Function


def cases(rng):
    yield Case([3, 1, 2])
    yield Case([5, 4, 9, 7, 8, 6])
    yield Case(rng.integers(0, 5, 9).tolist())


def exercise(**options):
    return Function("f", "F", hints=[], right=max, cases=cases, shrink=True, **options)


def recurses(numbers):
    return recurses(numbers)


def loops(numbers):
    while True:
        try:
            numbers[0] += 1
        except Exception:
            continue


def sorts_in_place(numbers):
    numbers.sort()
    return numbers[-1]


def misses_nine(numbers):
    return max(n for n in numbers if n != 9) if len(numbers) > 1 else numbers[0]


def raises(numbers):
    return numbers[len(numbers)]


def half_blank(numbers):
    last = ...
    return last.real


@pytest.mark.parametrize(
    ("function", "kind", "said"),
    [
        (recurses, "no-base-case", "return recurses(numbers)"),
        (sorts_in_place, "changes-input", "numbers = [3, 1]"),
        (raises, "exception", "return numbers[len(numbers)]"),
        (misses_nine, None, "numbers = [5, 9]\nIt returned: 5\nA right result: 9"),
        (lambda numbers: print(max(numbers)), "prints-not-returns", "It printed: 3"),
        (lambda numbers: None, "no-return", "It returned: None"),
        (lambda numbers: str(max(numbers)), "wrong-type", "It returned: '3'"),
        (lambda numbers: float("nan"), "not-finite", "nan"),
        (lambda numbers: 3, "hard-coded", "It returned: 3"),
        (lambda numbers: sys.exit(), "exception", "SystemExit"),
        (lambda numbers, more: 3, "wrong-arguments", "more"),
        (3, "wrong-type", "You gave: 3"),
    ],
)
def test_failures_common_to_all_functions(function, kind, said, capsys):
    verdict = exercise().judge(function)
    assert (verdict.status, verdict.kind) == ("incorrect", kind)
    assert said in verdict.evidence
    assert capsys.readouterr().out == ""


def spins(numbers):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize("function", [loops, spins])
def test_an_endless_loop_is_stopped(function):
    tracer = sys.gettrace()
    assert exercise(seconds=0.05).judge(function).kind == "endless-loop"
    assert sys.gettrace() is tracer


def test_an_interrupt_passes_through():
    def interrupted(numbers):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        exercise().judge(interrupted)


@pytest.mark.parametrize("function", [..., lambda n: ..., lambda n: (..., 1), half_blank])
def test_a_blank_is_not_a_mistake(function):
    assert exercise().judge(function).status == "not attempted"


def test_accept_allows_any_tied_result():
    any_odd = exercise(accept=lambda got, numbers: got in numbers and got % 2)
    assert any_odd.judge(lambda numbers: min(n for n in numbers if n % 2)).status == "correct"
    assert any_odd.judge(min).status == "incorrect"


def test_via_uses_a_class():
    class Biggest:
        def of(self, numbers):
            return sorted(numbers)[-1]

    assert exercise(via=lambda cls, numbers: cls().of(numbers)).judge(Biggest).status == "correct"
