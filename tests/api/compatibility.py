"""What a new OpenAPI schema would break for a program that was written against an old one."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    old, new = operations(old), operations(new)
    return [
        f"{name}: {change}"
        for name, was in old.items()
        for change in (of_operation(was, new[name]) if name in new else ["is gone"])
    ]


def operations(schema):
    paths = inlined(schema["paths"], schema["components"]["schemas"])
    return {f"{verb.upper()} {path}": it for path in paths for verb, it in paths[path].items()}


def inlined(node, components):
    """So that renaming a component, which no request or answer shows, is no change."""
    if isinstance(node, list):
        return [inlined(item, components) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return inlined(components[node["$ref"].rpartition("/")[2]], components)
    node = {key: inlined(value, components) for key, value in node.items()}
    return {key: value for part in (*node.pop("allOf", ()), node) for key, value in part.items()}


def of_operation(old, new):
    yield from of_input(parameters(old), parameters(new), "parameters")
    was, now = old.get("requestBody", {}), new.get("requestBody", {})
    if now.get("required") and not was.get("required"):
        yield "the body is newly required"
    yield from of_content(was, now, of_input, "body")
    for status, answer in old["responses"].items():
        if status in new["responses"]:
            yield from of_content(answer, new["responses"][status], of_output, status)
        else:
            yield f"{status} is gone"


def parameters(operation):
    """As one object, whose fields they are."""
    named = {f"{p['in']}.{p['name']}": p for p in operation.get("parameters", ())}
    return {
        "properties": {name: p["schema"] for name, p in named.items()},
        "required": [name for name, p in named.items() if p.get("required")],
    }


def of_content(old, new, compare, where):
    for media_type, was in old.get("content", {}).items():
        if now := new.get("content", {}).get(media_type):
            yield from compare(was["schema"], now["schema"], where)
        else:
            yield f"{where} as {media_type} is gone"


def of_input(old, new, where):
    """All that was accepted must still be."""
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}.{name} is newly required"
    if old.get("nullable") and not new.get("nullable"):
        yield f"{where} may no longer be null"
    if "enum" in new and "enum" not in old:
        yield f"{where} has fewer choices"
    for bounds, sign in ((LOWER_BOUNDS, 1), (UPPER_BOUNDS, -1)):
        for bound in (bound for bound in bounds if bound in new):
            if bound not in old or sign * new[bound] > sign * old[bound]:
                yield f"{where} has a tighter {bound}"
    yield from of_either(old, new, of_input, where)


def of_output(old, new, where):
    """All that was promised must still be."""
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        if name in new.get("properties", ()):
            yield f"{where}.{name} may now be absent"
    if new.get("nullable") and not old.get("nullable"):
        yield f"{where} may now be null"
    yield from of_either(old, new, of_output, where)


def of_either(old, new, compare, where):
    if types(old) != types(new):
        yield f"{where} has another type"
        return
    if "enum" in new and set(old.get("enum", ())) - set(new["enum"]):
        yield f"{where} has fewer choices"
    for name, was in old.get("properties", {}).items():
        if name in new.get("properties", ()):
            yield from compare(was, new["properties"][name], f"{where}.{name}")
        else:
            yield f"{where}.{name} is gone"
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from compare(old[key], new[key], f"{where}[]")


def types(schema):
    return {(one.get("type"), one.get("format")) for one in schema.get("oneOf", [schema])}
