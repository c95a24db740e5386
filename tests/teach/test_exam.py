"""The written files, checked with arithmetic that shares nothing with the package."""

import csv
import html
import math
import re
from itertools import combinations, islice, pairwise

import pytest

from dtlearn.teach import problems as search
from dtlearn.teach.exam import write_exam
from dtlearn.teach.problems import Options, problems
from dtlearn.teach.themes import THEMES

EXAMS = [
    (6, Options(7)),
    (3, Options(1, rows=10, criterion="gini", numeric=True)),
    (2, Options(2, rows=20, criterion="gain_ratio", numeric=True, theme="phone")),
]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def cells(table):
    rows = re.findall(r"<tr.*?</tr>", table, re.S)
    return [[text(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row, re.S)] for row in rows]


def label(row):
    return list(row.values())[-1]


def impurity(rows, criterion, log=math.log2):
    yes = sum(label(row) == "Yes" for row in rows) / len(rows)
    if criterion == "gini":
        return 2 * yes * (1 - yes)
    return -sum(p * log(p) for p in (yes, 1 - yes) if p)


def gain(branches, criterion, log=math.log2):
    rows = sum(branches.values(), [])
    after = sum(len(part) * impurity(part, criterion, log) for part in branches.values())
    return impurity(rows, criterion, log) - after / len(rows)


def score(branches, criterion):
    shares = [len(part) / sum(map(len, branches.values())) for part in branches.values()]
    divisor = -sum(p * math.log2(p) for p in shares) if criterion == "gain_ratio" else 1
    return gain(branches, criterion) / divisor


def ways(rows, feature):
    """Every split on a feature, as {question: {condition: rows}}."""
    values = sorted({row[feature] for row in rows})
    if not values[0].isdigit():
        branches = {f"{feature} = {v}": [r for r in rows if r[feature] == v] for v in values}
        return {feature: branches} if len(values) > 1 else {}
    return {
        f"{feature} <= {t:g}": {
            f"{feature} <= {t:g}": [r for r in rows if int(r[feature]) <= t],
            f"{feature} > {t:g}": [r for r in rows if int(r[feature]) > t],
        }
        for t in [(a + b) / 2 for a, b in pairwise(sorted(map(int, values)))]
    }


def solve(rows, criterion):
    """Each decision node's rows and its ranked (question, branches), depth first."""
    if impurity(rows, criterion) == 0:
        return []
    ranked = []
    for feature in list(rows[0])[:-1]:
        cuts = sorted(ways(rows, feature).items(), key=lambda way: -gain(way[1], criterion))
        if len(cuts) > 1:
            assert gain(cuts[0][1], criterion) - gain(cuts[1][1], criterion) >= 0.01
        ranked += cuts[:1]
    ranked.sort(key=lambda way: -score(way[1], criterion))
    below = [node for part in ranked[0][1].values() for node in solve(part, criterion)]
    return [(rows, ranked), *below]


def holds(condition, row):
    if " = " in condition:
        feature, value = condition.split(" = ")
        return row[feature] == value
    low, feature, sign, bound = re.fullmatch(r"(?:(\S+) < )?(.+) (<=|>) (\S+)", condition).groups()
    value = int(row[feature])
    return (value <= float(bound)) == (sign == "<=") and (low is None or value > float(low))


@pytest.fixture(scope="module", params=EXAMS, ids=lambda exam: exam[1].criterion)
def exam(request, tmp_path_factory):
    count, options = request.param
    folder = tmp_path_factory.mktemp("exam")
    write_exam(folder, count, options)
    papers = []
    for n, answers in enumerate(read_csv(folder / "answers.csv"), start=1):
        rows = read_csv(folder / f"tables/paper-{n:02}.csv")
        paper = (folder / f"papers/paper-{n:02}.html").read_text(encoding="utf-8")
        key = (folder / f"keys/key-{n:02}.html").read_text(encoding="utf-8")
        papers.append((rows, solve(rows, options.criterion), answers, paper, key))
    assert len(papers) == count
    return options, papers, folder


def test_tables_are_fair(exam):
    options, papers, _ = exam
    workloads = []
    for rows, nodes, *_ in papers:
        assert len({tuple(row.values())[:-1] for row in rows}) == len(rows) == options.rows
        assert len(nodes) == 3
        assert min(gain(way, options.criterion) for _, way in nodes[0][1]) > 0.004
        assert any("<=" in ranked[0][0] for _, ranked in nodes) == options.numeric
        for here, ranked in nodes:
            best, second = [*(score(way, options.criterion) for _, way in ranked), 0][:2]
            assert best - second >= (0.02 if here is rows else 0.01)
        tried = [w for here, _ in nodes for f in list(rows[0])[:-1] for w in ways(here, f).values()]
        workloads.append(sum(impurity(part, "gini") > 0 for w in tried for part in w.values()))
    assert max(workloads) - min(workloads) <= (5 if options.numeric else 3)


def test_answer_sheet(exam):
    options, papers, _ = exam
    for rows, nodes, answers, paper, _ in papers:
        ranked = nodes[0][1]
        assert float(answers.get("entropy") or answers["Gini"]) == pytest.approx(
            impurity(rows, options.criterion), abs=0.00051
        )
        assert answers["root"] == ranked[0][0]
        for n in "1234":
            way = dict(ranked)[answers[f"split {n}"]]
            for column, sum_ in [(f"gain {n}", gain), (f"gain ratio {n}", score)]:
                if column in answers:
                    right = sum_(way, options.criterion)
                    assert float(answers[column]) == pytest.approx(right, abs=0.00051)

        rules = re.findall(r"IF (.*?) THEN (\w+)", answers["rules"])
        new_row = dict(zip(*cells(paper)[-2:], strict=True))
        assert all(list(new_row.values())[:-1] != list(row.values())[:-1] for row in rows)
        for row in [*rows, new_row]:
            fired = [
                then for tests, then in rules if all(holds(c, row) for c in tests.split(" AND "))
            ]
            assert fired == [label(row) or answers["new row"]]


def test_key_works_every_decision_node(exam):
    options, papers, _ = exam
    for _, nodes, _, _, key in papers:
        workings = key.split('<div class="working">')[1:]
        for (_, ranked), working in zip(nodes, workings, strict=True):
            assert f"Best split: {ranked[0][0]}" in text(working)
            printed = re.findall(r"gain = \S+ − \S+ = (\d\.\d{3})", text(working))
            right = [gain(way, options.criterion) for _, way in ranked]
            assert sorted(map(float, printed)) == pytest.approx(sorted(right), abs=0.00051)
        assert "<img" in key and "THEN" in key


def test_each_mistake_has_its_own_number(exam):
    options, papers, _ = exam
    for rows, nodes, _, _, key in papers:
        *tables, _ = re.findall(r'<table class="[^"]*slips">.*?</table>', key, re.S)
        columns = [{row[0]: float(row[1]) for row in cells(table)[1:]} for table in tables]
        for column in columns:
            assert len(column) >= 5
            assert all(abs(a - b) > 0.003 for a, b in combinations(column.values(), 2))
        way, criterion = nodes[0][1][0][1], options.criterion
        before, after = impurity(rows, criterion), [impurity(p, criterion) for p in way.values()]
        expected = {
            "Branches averaged without weights": before - sum(after) / len(after),
            "Branches added without weights": before - sum(after),
            "Remainder given as the gain": before - gain(way, criterion),
            "Subtraction reversed": -gain(way, criterion),
        }
        if criterion != "gini":
            expected["Natural logarithm in place of base 2"] = gain(way, criterion, math.log)
            expected["Gini in place of entropy"] = gain(way, "gini")
        assert {c: columns[1][c] for c in expected} == pytest.approx(expected, abs=0.00051)


def test_paper_shows_its_table_and_keeps_the_secrets(exam):
    options, papers, folder = exam
    together = (folder / "all-papers.html").read_text(encoding="utf-8")
    for rows, nodes, _, paper, key in papers:
        assert [row[1:] for row in cells(paper)[1 : len(rows) + 1]] == [
            list(row.values()) for row in rows
        ]
        assert paper.partition("<body>")[2].partition("</body>")[0].strip() in together
        assert f"{score(nodes[0][1][0][1], options.criterion):.3f}" not in text(paper).split()
        assert "seed" not in paper
        assert ("3.3219" in paper) == (options.criterion != "gini")  # log2(10)
        assert not re.search(r"https?:|<script|<link|@import", paper + key)


def test_papers_differ_and_repeat_by_seed(exam, tmp_path):
    options, papers, folder = exam
    assert len({tuple(sorted(a[f"gain {n}"] for n in "1234")) for _, _, a, *_ in papers}) == len(
        papers
    )
    write_exam(tmp_path, 1, options)
    for name in ("papers/paper-01.html", "keys/key-01.html", "tables/paper-01.csv"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()


def test_another_seed_gives_other_papers():
    assert not next(problems(Options(1))).table.equals(next(problems(Options(2))).table)


def test_labels_follow_the_story():
    for problem in islice(problems(Options(3)), len(THEMES)):
        order = problem.theme.values(numeric=False)
        rows = problem.table.to_dict("records")
        for a in rows:
            for b in rows:
                if all(order[f].index(a[f]) >= order[f].index(b[f]) for f in order):
                    assert (label(a), label(b)) != ("No", "Yes")


def test_a_hopeless_search_ends_with_nothing_written(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "ROOT_LEAD", 2)
    monkeypatch.setattr(search, "PATIENCE", 20)
    with pytest.raises(ValueError, match="0 fair papers"):
        write_exam(tmp_path / "exam", 3, Options(1))
    assert not list(tmp_path.iterdir())
