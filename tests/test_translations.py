"""The message files are whole, and no refusal is written past them."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import polib
import pytest

from antehall_engine.catalog import whole_catalog
from antehall_engine.content import base
from antehall_engine.installed import installed
from antehall_engine.rulesets import LATEST_RULES_VERSION, build_ruleset
from antehall_engine.translation import translator
from scripts.update_messages import updated, wanted_messages

ROOT = Path(__file__).parent.parent
UPDATE = "Run python scripts/update_messages.py, and translate what it adds."
# A placeholder with the sign that gives it its meaning, as in x{factor} or ${money}.
PLACEHOLDER = re.compile(r"(?:(?<![a-z])x|[+$])?\{[^{}]*\}%?")
FILES = [
    pytest.param(path, messages, id=f"{folder.parent.name}-{path.stem}")
    for folder, messages in wanted_messages()
    for path in sorted({folder / "zh.po", *folder.glob("*.po")})
]


def mismatch(english, translation):
    """What differs between them. "One" and "each dollar" may become a 1."""
    placeholders = [Counter(PLACEHOLDER.findall(text)) for text in (english, translation)]
    numbers = [
        set(re.findall(r"\d+", PLACEHOLDER.sub("", text))) for text in (english, translation)
    ]
    lost, added = numbers[0] - numbers[1], numbers[1] - numbers[0] - {"1"}
    return sorted([*(placeholders[0].keys() ^ placeholders[1].keys()), *lost, *added])


@pytest.mark.parametrize(
    ("translation", "found"),
    [
        ("每 $5 有 1/{odds} 的几率 x{factor}", []),
        ("每 $6 有 1/{odds} 的几率 x{factor}", ["5", "6"]),
        ("每 $5 有 1/{odds} 的几率 +{factor}", ["+{factor}", "x{factor}"]),
        ("每 $5 x{factor}", ["1", "{odds}"]),
    ],
)
def test_a_mismatch_is_found(translation, found):
    assert mismatch("1 chance in {odds} of x{factor} for every $5", translation) == found


@pytest.mark.parametrize(("path", "messages"), FILES)
def test_every_message_has_a_translation_that_matches_it(path, messages):
    translated = {it.msgid: it.msgstr for it in polib.pofile(str(path)).translated_entries()}
    assert {m: found for m, t in translated.items() if (found := mismatch(m, t))} == {}
    assert [m for m in messages if m not in translated] == [], UPDATE
    assert translated.keys() - set(messages) == set(), UPDATE


@pytest.mark.parametrize("version", range(1, LATEST_RULES_VERSION + 1))
def test_the_chinese_catalog_has_no_english_word_and_no_name_twice(version):
    mods = [installed().mods["rivals"]] * (version == LATEST_RULES_VERSION)
    lists = whole_catalog(build_ruleset(mods, version), translator([base, *mods], "zh-Hans-CN"))
    entries = [entry for name in lists for entry in lists[name]]
    shown = [entry.get(field, "") for entry in entries for field in ("name", "text", "valueText")]
    assert [text for text in shown if re.search("[A-Za-z]{2}", text.replace("{value}", ""))] == []
    names = Counter(entry["name"] for entry in entries)
    assert [name for name, count in names.items() if count > 1] == []


def test_an_update_keeps_translations_and_offers_the_old_one_for_a_reworded_message(tmp_path):
    path = tmp_path / "zh.po"
    old = {"Kept": "留", "You have no hands left": "没了", "Gone": "走"}
    path.write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in old.items()), "utf-8")
    file = updated(path, ["New", "Kept", "You have no plays left"])
    assert [(entry.msgid, entry.msgstr, entry.fuzzy) for entry in file] == [
        ("New", "", False),
        ("Kept", "留", False),
        ("You have no plays left", "没了", True),
    ]


def plain_texts(sources):
    """Lines that give a plain string where a `Message` is due, or give `Message` no literal.

    mypy finds more of the first kind, but only this runs with the tests.
    """
    trees = {name: ast.parse(source) for name, source in sources.items()}
    takers = {"Rejected": 1} | dict(pair for tree in trees.values() for pair in takers_in(tree))
    for name, tree in trees.items():
        for scope, node in calls_in(tree):
            callee = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if callee == "Message":
                is_wrong = node.args and isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
            elif callee == "ValueError":
                is_wrong = getattr(scope, "name", "") == "__post_init__"
            elif callee in takers and (callee[0] != "_" or callee in dict(takers_in(tree))):
                place = dict(takers_in(tree)).get(callee, takers[callee])
                given = [
                    *node.args[place : place + 1],
                    *(k.value for k in node.keywords if k.arg == "message"),
                ]
                is_wrong = any(is_plain(each, scope, tree) for each in given)
            else:
                continue
            if is_wrong:
                yield f"{name}:{node.lineno}"


@cache
def takers_in(tree):
    """Each function or class that has a parameter of the type `Message`, and the place of that."""
    found = []
    for outer in [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]:
        for node in outer.body:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                types = [getattr(a.annotation, "id", "") for a in node.args.args if a.arg != "self"]
                if "Message" in types and (node.name[0] == "_" or outer is tree):
                    name = outer.name if node.name == "__init__" else node.name
                    found.append((name, types.index("Message")))
    return found


def calls_in(node, scope=None):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield scope or node, child
        is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from calls_in(child, child if is_function else scope)


def is_plain(node, scope, tree):
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.BinOp() | ast.Call(ast.Name("str")):
            return True
        case ast.IfExp():
            return is_plain(node.body, scope, tree) or is_plain(node.orelse, scope, tree)
        case ast.Name(name):
            return any(
                isinstance(each, ast.Assign)
                and getattr(each.targets[0], "id", "") == name
                and not isinstance(each.value, ast.Name)
                and is_plain(each.value, scope, tree)
                for each in [*ast.walk(scope), *tree.body]
            )
    return False


def test_a_plain_refusal_is_found():
    source = """
def _bad(message: Message): return Rejected("CODE", message)
def check(count):
    text = f"Not {count}."
    Rejected("CODE", Message("Not {count}.", count=count))
    Rejected("CODE", text)
    _bad("No." if count else Message("No."))
    Message(f"Not {count}.")
def __post_init__(self): raise ValueError("No.")
"""
    assert list(plain_texts({"a": source})) == ["a:6", "a:7", "a:8", "a:9"]


def test_every_refusal_is_a_message():
    sources = {
        str(path.relative_to(ROOT)): source
        for package in ("engine", "server")
        for path in (ROOT / package).rglob("*.py")
        if re.search("Rejected|Message|Error\\(", source := path.read_text("utf-8"))
    }
    assert list(plain_texts(sources)) == [], "docs/translating.md says how to write a refusal."
