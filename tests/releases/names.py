"""Lists a release's public names, and says which of them a later one no longer honours.

A line is `module:name`, or `module:Class.member`, with the parameters of whatever can be called.
"""

import ast
import dataclasses
import inspect
from importlib import import_module
from inspect import Parameter

PACKAGES = ("larkspur", "billing", "tariffs", "replays")


def source_modules(root):
    """Every module's name and syntax tree, but for migrations and programs."""
    for file in sorted(file for package in PACKAGES for file in (root / package).rglob("*.py")):
        parts = file.relative_to(root).with_suffix("").parts
        if "migrations" not in parts and parts[-1] != "__main__":
            yield ".".join(parts).removesuffix(".__init__"), ast.parse(file.read_text())


def public_names(root):
    for module, tree in source_modules(root):
        yield module
        for name, node in _defined(tree):
            value = getattr(import_module(module), name)
            yield f"{module}:{name}{parameters(value) if _declares_them(node) else ''}"
            for member, inner in _defined(node) if isinstance(node, ast.ClassDef) else ():
                if hasattr(value, member):
                    shown = parameters(getattr(value, member)) if _declares_them(inner) else ""
                    yield f"{module}:{name}.{member}{shown}"


def _defined(parent):
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found = (one for target in targets for one in ast.walk(target))
            names = [n.id for n in found if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
            if names == ["__all__"]:
                names = ast.literal_eval(node.value)
        else:
            continue
        yield from ((name, node) for name in names if not name.startswith("_"))


def _declares_them(node):
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def parameters(value):
    """Such as `(day, zone=, *, by)`. A class counts only where Larkspur wrote its constructor."""
    if inspect.isclass(value):
        written = getattr(value.__init__, "__module__", "") or ""
        record = dataclasses.is_dataclass(value) or issubclass(value, tuple)
        if not (record or written.startswith(PACKAGES)):
            return ""
    elif not callable(value):
        return ""
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else None)
        for one in inspect.signature(value).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=None", "=")


def broken(line):
    """Why a program that used this name would now fail, or None."""
    path, bracket, rest = line.partition("(")
    module, _, names = path.partition(":")
    try:
        value = import_module(module)
        for name in filter(None, names.split(".")):
            value = getattr(value, name)
    except (ImportError, AttributeError) as error:
        return f"{path} is gone: {error}"
    if bracket and not takes(value, bracket + rest):
        return f"{line} is now {parameters(value) or 'not callable'}"
    return None


def takes(value, old_parameters):
    """Whether the shortest and the fullest old calls still bind, each argument to its old name."""
    old = inspect.signature(eval(f"lambda {old_parameters[1:-1].replace('=', '=None')}: None"))
    if not callable(value):
        return False
    new = inspect.signature(value)
    named = [p for p in old.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    open_ended = {p.kind for p in old.parameters.values() if p not in named}
    if not open_ended <= {p.kind for p in new.parameters.values()}:
        return False
    for given in (named, [p for p in named if p.default is p.empty]):
        by_place = [p.name for p in given if p.kind != Parameter.KEYWORD_ONLY]
        by_name = {p.name: p.name for p in given if p.kind == Parameter.KEYWORD_ONLY}
        try:
            bound = new.bind(*by_place, **by_name).arguments
        except TypeError:
            return False
        if any(isinstance(was, str) and was != now for now, was in bound.items()):
            return False
    return True
