import os
import subprocess
import sys
from xml.etree import ElementTree

import graphviz
import pytest
from sklearn.tree import DecisionTreeClassifier, export_graphviz

import dtlearn as dt
from dtlearn.show import graphs


def test_a_students_graph_is_described_without_its_node_names():
    graph = graphviz.Digraph()
    graph.node("140001", "Outlook")
    graph.node("140002", "Yes")
    graph.edge("140001", "140002", "Overcast")
    picture = dt.draw(graph)
    assert picture.source == graph.source
    assert picture.text == "A graph with 2 nodes and 1 edge.\n0: Outlook\n1: Yes\n0 -> 1 Overcast"
    assert "Yes (Overcast)" in picture.alt


def test_clusters_and_empty_graphs():
    assert dt.draw("digraph { subgraph cluster_0 { a } a -> b }").text.endswith("1: b\n0 -> 1")
    assert dt.draw("digraph {}").text == "A graph with 0 nodes and 0 edges."


@pytest.mark.parametrize("special", [False, True])
def test_scikit_learns_export(special):
    tree = DecisionTreeClassifier().fit([[1], [2]], ["a", "b"])
    text = dt.draw(export_graphviz(tree, feature_names=["hue"], special_characters=special)).text
    assert f"0: hue {'≤' if special else '<='} 1.5 | gini = 0.5 | samples = 2" in text
    assert "0 -> 2 False" in text


@pytest.mark.parametrize(
    "source", ["digraph { a ->", "wine.dot", "", "digraph { a [label=<<b>x>] }"]
)
def test_bad_dot_is_one_clear_error_and_does_no_lasting_harm(source, capfd):
    with pytest.raises(ValueError, match="Graphviz cannot draw this graph"):
        dt.draw(source)
    assert "0 -> 1" in dt.draw("digraph { a -> b }").text
    assert capfd.readouterr().err == ""


def test_too_many_nodes():
    with pytest.raises(ValueError, match="501 nodes, and the limit is 500"):
        dt.draw(f"digraph {{ {' '.join(map(str, range(501)))} }}")


def test_saving(tmp_path):
    picture = dt.draw("digraph { a -> b }")
    for file, start in {"é a.svg": b"<?xml", "a.PNG": b"\x89PNG", "a.pdf": b"%PDF"}.items():
        picture.save(tmp_path / file)
        assert (tmp_path / file).read_bytes().startswith(start)
    with pytest.raises(ValueError, match=r"\.svg, \.png or \.pdf"):
        picture.save(tmp_path / "a.doc")
    assert not (tmp_path / "a.doc").exists()


def test_every_text_is_held_to_its_laid_out_width():
    tree = dt.DecisionTree().fit([["R&D"], [r"C:\new"], ["&amp;"]], ["one  two", "b", "<c>"])
    texts = ElementTree.fromstring(dt.draw(tree, ["R&D"]).render("svg")).findall(".//{*}text")
    assert len(texts) > 20
    assert [text.text for text in texts if not text.get("textLength")] == []


def test_without_pygraphviz_the_tree_is_text(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    graphs._graphviz.cache_clear()
    picture = dt.draw(dt.DecisionTree().fit([[1], [2]], ["a", "b"]))
    assert "x0 &lt;= 1.5" in picture.html
    assert "pip install pygraphviz" in picture.text
    with pytest.raises(ImportError, match="pip install pygraphviz"):
        picture.save(tmp_path / "tree.svg")


@pytest.mark.parametrize("fonts", [True, False])
def test_the_first_drawing_is_silent_and_needs_no_system_fonts(fonts, tmp_path):
    code = """
import json, sys
from dtlearn.show.graphs import render
for label in ("iiii", "WWWW"):
    layout = json.loads(render("digraph { %s }" % label, "dot", "json"))
    print(layout["objects"][0]["_ldraw_"][-1]["width"])
assert "matplotlib.pyplot" not in sys.modules
"""
    none = {} if fonts else {"FONTCONFIG_FILE": str(tmp_path / "absent.conf")}
    run = subprocess.run([sys.executable, "-c", code], env=os.environ | none, capture_output=True)
    assert run.stderr == b""
    narrow, wide = map(float, run.stdout.split())
    assert 0 < 2 * narrow < wide  # with no font, every letter would be the same box
