import ast
from collections import Counter
from pathlib import Path


def test_a_class_name_stands_once():
    sources = (Path(__file__).resolve().parent.parent / "feudbot").rglob("*.py")
    nodes = (node for file in sources for node in ast.walk(ast.parse(file.read_bytes())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
