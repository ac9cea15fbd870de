"""Replaces each instance of a component by a copy of its tokens, in which its names are its own."""
DECLARATIONS = ("input", "output", "event", "var")


def closing(words, at):
    """The position of the bracket that closes the one at that position."""
    depth = 0
    for position in range(at, len(words)):
        depth += (words[position] in ("(", "[", "{")) - (words[position] in (")", "]", "}"))
        if not depth:
            return position


def texts(tokens):
    return [text for text, _ in tokens]


def split(tokens, separator):
    """At the separators outside all brackets."""
    parts, at = [[]], 0
    while at < len(tokens):
        end = closing(texts(tokens), at)
        if tokens[at][0] == separator:
            parts.append([])
        else:
            parts[-1] += tokens[at:end + 1]
        at = end + 1
    return [part for part in parts if part]


def own_names(body):
    return {part[0][0] for statement in split(body, ";") if statement[0][0] in DECLARATIONS
            for part in split(statement[1:], ",")}


def replaced(tokens, meanings):
    return [(word, place) for text, place in tokens for word in meanings.get(text, [text])]


def take_components(tokens):
    components = {}
    while "component" in (words := texts(tokens)):
        at = words.index("component")
        opener = words.index("{", at)
        end = closing(words, opener)
        parameters = [part[0][0] for part in split(tokens[at + 3:opener - 1], ",")]
        components[words[at + 1]] = parameters, tokens[opener + 1:end]
        del tokens[at:end + 1]
    return components


def instances(head):
    """The name of each instance of `R` or `R[i in 1..2]`, and what its index stands for."""
    if len(head) == 1:
        return [(head[0], {})]
    name, _, index, _, low, _, high, _ = head
    return [(f"{name}[{n}]", {index: [str(n)]}) for n in range(int(low), int(high) + 1)]


def join_names(tokens, members):
    """Makes one token of `Rear[1]`, and of `Rear[1].open`."""
    result, at = [], 0
    while at < len(tokens):
        length = next((n for n in (6, 4, 3) if "".join(texts(tokens[at:at + n])) in members), 1)
        text = "".join(texts(tokens[at:at + length]))
        result.append((f"`{text}`" if length > 1 else text, tokens[at][1]))
        at += length
    return result


def expand(tokens):
    """A token is its text and its place."""
    components, at = take_components(tokens), 0
    # A printed model declares the members of instances by quoted names.
    members = {text[1:-1] for text in texts(tokens) if text[0] in '"`' and set(text) & set(".[")}
    while components and at < len(tokens):
        words = texts(tokens)
        colon = words[at] == "region" and (
            closing(words, at + 2) + 1 if words[at + 2] == "[" else at + 2)
        if colon and words[colon] == ":":
            end = words.index(";", colon)
            parameters, body = components[words[colon + 1]]
            arguments, copies = split(tokens[colon + 3:end - 1], ","), []
            for name, index in instances(words[at + 1:colon]):
                meanings = {own: [f"`{name}.{own}`"] for own in own_names(body)}
                members.update([name], (f"{name}.{own}" for own in meanings))
                meanings.update((parameter, ["(", *texts(replaced(argument, index)), ")"])
                                for parameter, argument in zip(parameters, arguments))
                copies += [(word, tokens[at][1]) for word in ("region", f"`{name}`", "{")]
                copies += replaced(body, meanings) + [("}", tokens[end][1])]
            tokens[at:end + 1] = copies
        at += 1
    return join_names(tokens, members) if members else tokens
