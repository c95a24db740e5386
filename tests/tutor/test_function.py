import gc
import hashlib
import random
import sys
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest

from dtlearn.checks import Case, Function, Mistake
from tests.tutor.kit import run_cell


def cases(rng):
    yield Case([3, 1, 2])
    yield Case([5, 4, 9, 7, 8, 6])
    yield Case(rng.integers(0, 5, 9).tolist())


def exercise(**options):
    return Function("f", "F", hints=[], right=max, cases=cases, shrink=[0], **options)


def recurses(numbers):
    return recurses(numbers)


def loops(numbers):
    while True:
        try:
            numbers[0] += 1
        except:  # noqa: E722
            continue


def sorts_in_place(numbers):
    numbers.sort()
    return numbers[-1]


def misses_nine(numbers):
    return max(n for n in numbers if n != 9) if len(numbers) > 1 else numbers[0]


def raises(numbers):
    return numbers[len(numbers)]


@pytest.mark.parametrize(
    ("function", "kind", "said"),
    [
        (recurses, "no-base-case", "return recurses(numbers)"),
        (sorts_in_place, "changes-input", "numbers was:\n[1, 2, 3]"),
        (raises, "exception", "return numbers[len(numbers)]"),
        (misses_nine, None, "9]\nIt returned: 5\nA right result: 9"),
        (lambda numbers: print(max(numbers)), "prints-not-returns", "It printed: 3"),
        (lambda numbers: input(), "exception", "nobody can answer input()"),
        (lambda numbers: str(max(numbers)), "wrong-type", "It returned: '3'"),
        (lambda numbers: numbers[0] if len(numbers) > 3 else float("nan"), "not-finite", "nan"),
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


def loops_twice(numbers):
    while True:
        try:
            loops(numbers)
        except BaseException:
            numbers = [0]


def tries_again(numbers):
    try:
        return tries_again(numbers)
    except BaseException:
        return tries_again(numbers)


@pytest.mark.parametrize("function", [loops, spins, loops_twice, tries_again])
def test_a_runaway_is_stopped_whatever_it_catches(function):
    tracer, kind = sys.gettrace(), "no-base-case" if function is tries_again else "endless-loop"
    assert exercise(seconds=0.05).judge(function).kind == kind
    assert (sys.gettrace(), sys.getprofile()) == (tracer, None)


def test_an_interrupt_passes_through():
    def interrupted(numbers):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        exercise().judge(interrupted)


@pytest.mark.parametrize("function", [..., lambda n: ...])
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


def written(body, before=""):
    code = f"import numpy as np\n{before}\ndef f(numbers):\n    " + body.replace("\n", "\n    ")
    return run_cell(code, {"__name__": "__main__"})["f"]


@pytest.mark.parametrize(
    ("before", "body", "kind", "said"),
    [
        ("", "return max(numbers)\nreturn ...", None, ""),
        ("", "return min(numbers)\nreturn ...", None, "is wrong for this input"),
        ("", "best = max(numbers)\nreturn ...", "blank-left", "line 5: return ..."),
        ("", "max(numbers)", "no-return", "line 4: max(numbers)"),
        ("", "return numbers.copy().sort()", None, "gave back None"),
        ("", "return max(numbres)", "unknown-name", "`numbres`"),
        ("", "best += 1", "no-value-yet", "best += 1"),
        ("", "return numbers.max()", "wrong-container", "`numbers = np.array(numbers)`"),
        ("", "return numbers.min()", "exception", "AttributeError"),
        ("xs = [1]", "return max(xs)", "reads-notebook", "`numbers` in place of `xs`"),
        ("xs = [1]", "return min(xs)", "hard-coded", "one result for all 3 inputs"),
        ("seen = []", "seen.extend(numbers)\nreturn len(seen)", "not-repeatable", "twice"),
        ("", "return {}[object()]", "exception", "KeyError: <object object>"),
        ("", "return np.random.rand()", None, "is wrong for this input"),
    ],
)
def test_a_cause_is_named_only_when_it_is_proved(before, body, kind, said):
    verdict = exercise().judge(written(body, before))
    assert (verdict.status, verdict.kind) == ("incorrect" if said else "correct", kind)
    assert said in verdict.message + verdict.evidence


def test_a_known_fault_must_match_on_every_case():
    smallest = exercise(mistakes=[Mistake("smallest", "The smallest.", like=min)])
    assert smallest.judge(lambda numbers: sorted(numbers)[0]).kind == "smallest"
    assert smallest.judge(lambda numbers: numbers[1]).kind is None  # the smallest in two of three


def test_crashing_alike_is_no_proof():
    twin = Mistake("past-the-end", "Past the end.", like=raises)
    assert exercise(mistakes=[twin]).judge(lambda numbers: [][0]).kind == "exception"


def test_two_faults_that_both_fit_are_both_offered():
    one = Mistake("smallest", "The smallest.", like=min)
    two = Mistake("low", "Below the mean.", when=lambda got, numbers: got < np.mean(numbers))
    verdict = exercise(mistakes=[one, two]).judge(min)
    assert (verdict.kind, verdict.message.splitlines()[1:]) == (None, [one.message, two.message])


def test_a_probe_must_mend_every_case():
    unsorted = Mistake("order", "Right when sorted.", probe=lambda numbers: Case(sorted(numbers)))
    assert exercise(mistakes=[unsorted]).judge(lambda numbers: numbers[-1]).kind == "order"
    assert exercise(mistakes=[unsorted]).judge(lambda numbers: numbers[2]).kind is None


def test_a_check_leaves_the_notebooks_random_numbers_alone():
    state = random.getstate(), deepcopy(np.random.get_state()[1])
    exercise().judge(lambda numbers: random.random() + np.random.rand())
    assert random.getstate() == state[0] and (np.random.get_state()[1] == state[1]).all()


def test_a_large_failure_is_shown_on_its_fewest_rows():
    def tables(rng):
        yield Case(pd.DataFrame({"x": rng.permutation(300)}))

    size = Function("f", "F", right=len, cases=tables, shrink=[0])
    verdict = size.judge(lambda table: int((table["x"] != 77).sum()))
    assert "It returned: 0\nA right result: 1" in verdict.evidence


def test_pythons_own_tidying_is_not_counted_as_the_students_time():
    def slow_collection(phase, details):
        if phase == "start" and details["generation"] == 0 and not pauses and sys.gettrace():
            pauses.append(hashlib.pbkdf2_hmac("sha256", b"", b"", 1_000_000))

    def makes_many_lists(numbers):
        lists = [[] for _ in range(2000)]
        return max(numbers) + len(lists[0])

    pauses = []
    gc.callbacks.append(slow_collection)
    try:
        assert exercise(seconds=0.05).judge(makes_many_lists).status == "correct"
    finally:
        gc.callbacks.remove(slow_collection)
    assert gc.isenabled()
