"""What the game relies on of Textual's private parts. A failure here means that Textual changed."""

import ast
import pkgutil
from importlib import import_module
from inspect import isfunction
from pathlib import Path

from textual.drivers.linux_driver import LinuxDriver

import yahtzee_tui
from yahtzee_tui.ui.terminal.decoder import LONGEST_SEQUENCE, SequenceParser


def keys(messages):
    return [message.key for message in messages]


def test_a_known_sequence_is_read_at_once():
    assert keys(SequenceParser().feed("\x1b[A")) == ["up"]


def test_an_unknown_sequence_is_held_back_up_to_the_longest_length():
    assert SequenceParser().feed("\x1b[?".ljust(LONGEST_SEQUENCE, "1")) == []


def test_finishing_gives_the_escape_key():
    parser = SequenceParser()
    assert (parser.feed("\x1b"), keys(parser.finish())) == ([], ["escape"])


def test_the_driver_still_has_the_methods_that_ours_replaces():
    assert {"run_input_thread", "start_application_mode", "stop_application_mode"} <= {
        *vars(LinuxDriver)
    }


def is_private(name):
    of_named_tuples = {"_asdict", "_fields", "_replace"}  # public, despite their underscore
    return name.startswith("_") and not name.endswith("__") and name not in of_named_tuples


def private_names(tree):
    """Those that a module imports from Textual, or reads without defining them."""
    defined, read = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(module)) if module.startswith("textual"):
                yield from filter(is_private, [*module.split("."), *(n.name for n in node.names)])
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                defined.add(name)
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                defined.add(name)
            case ast.Attribute(attr=name) if is_private(name):
                read.add(name)
    yield from read - defined - {"_exit", "_replace", "_asdict"}  # these are Python's own


def test_only_the_decoder_uses_a_private_name():
    users = {
        path.name: names
        for path in Path(yahtzee_tui.__file__).with_name("ui").rglob("*.py")
        if (names := list(private_names(ast.parse(path.read_text(encoding="utf-8")))))
    }
    assert users == {"decoder.py": ["_xterm_parser"]}


def test_no_class_overrides_a_private_method():
    package = yahtzee_tui.ui
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    overrides = {
        f"{ours.__name__}.{name}"
        for module in modules
        for ours in vars(import_module(module.name)).values()
        if isinstance(ours, type) and ours.__module__ == module.name
        for name, value in vars(ours).items()
        if is_private(name) and isfunction(value) and value.__module__ == module.name
        for base in ours.__mro__
        if base.__module__.startswith("textual") and name in vars(base)
    }
    assert overrides == set()
