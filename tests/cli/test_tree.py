import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from typer.testing import CliRunner

import dtlearn as dt
from dtlearn.cli import app

BASEBALL = dt.path("baseball")


def run(*arguments, **runner):
    return CliRunner(**runner).invoke(app, ["tree", *map(str, arguments)])


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return tmp_path / "table.csv"

    return save


def rules(result):
    assert result.exit_code == 0, result.output
    return [line for line in result.stdout.splitlines() if line.startswith("IF ")]


def test_the_baseball_rules_with_the_report_and_the_baseline():
    result = run(BASEBALL)
    assert len(rules(result)) == 5
    assert "IF Outlook = Sunny AND Humidity = High THEN No (3 rows)" in rules(result)
    assert "Left out Day" in result.stdout
    assert "Majority baseline (always Yes): 64.3%" in result.stdout
    assert run(BASEBALL).stdout == result.stdout


def test_the_score_is_scikit_learns_for_the_same_limits():
    iris, folds = dt.load("iris"), StratifiedKFold(5, shuffle=True, random_state=0)
    tree = dt.DecisionTree("gini", max_depth=2)
    score = cross_val_score(tree, iris.iloc[:, :4], iris["species"], cv=folds).mean()
    result = run(dt.path("iris"), "--criterion", "gini", "--max-depth", 2)
    assert len(rules(result)) == 3
    assert f"Cross-validated accuracy: {score:.1%}" in result.stdout


def test_pruning_and_working():
    assert len(rules(run(dt.path("iris"), "--criterion", "gini", "--ccp-alpha", 0.01))) == 5
    working = run(BASEBALL, "--working").stdout
    assert "0.247" in working and "0.571" in working


def test_column_and_file_options(saved):
    file = saved("p 1 x\nq 2 7\np 3 8\nq 2 9\np 1 9\n")
    reading = ["--separator", " ", "--header-line", 0, "--leave-out", "column 3"]
    result = run(file, *reading, "--target", "column 1", "--categories", "column 2")
    assert rules(result)[2] == "IF column 2 = 3 THEN p (1 row)"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("5,a\n7,b\n", "nothing to cross-validate"),
        ("5,a\n7,a\n", "2 of 2 rows, 2 folds"),
        ("5,a\n6,a\n7,a\n20,b\n", "3 of 4 rows, 3 folds"),
    ],
)
def test_tiny_tables_and_classes_with_one_row(saved, rows, said):
    assert said in run(saved("x,y\n" + rows)).stdout


def test_a_picture_is_replaced_only_when_asked(tmp_path):
    picture = tmp_path / "tree.pdf"
    picture.write_bytes(b"mine")
    assert "--overwrite" in run(BASEBALL, "--picture", picture).stderr
    assert picture.read_bytes() == b"mine"
    assert run(BASEBALL, "--picture", picture, "--overwrite").exit_code == 0
    assert picture.read_bytes().startswith(b"%PDF")


def test_a_console_that_lacks_a_character(saved):
    result = run(saved("x,y\n" + "天気,a\nrain,b\n" * 3), charset="cp1252")
    assert r"IF x = \u5929\u6c17 THEN a (3 rows)" in rules(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv"], "gone.csv"),
        ([BASEBALL, "--target", "Outlok"], 'Did you mean "Outlook"'),
        ([BASEBALL, "--target", "Wind", "--leave-out", "wind"], "is the label"),
        ([BASEBALL, "--criterion", "gin"], "gini"),
        ([BASEBALL, "--max-depth", -1], "max_depth"),
        ([BASEBALL, "--picture", "tree.jpg"], ".png"),
        ([BASEBALL, "--picture", "no such folder/tree.png"], "no folder"),
        ([dt.path("iris"), "--target", "sepal length"], "measurement"),
    ],
)
def test_bad_input_is_one_message_and_exit_code_1(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert message in result.stderr and result.stderr.count("\n") == 1
