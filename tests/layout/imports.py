"""Which module of a Rust crate uses which. A name counts for the module that defines it, through any re-exports."""

import re

NOISE = re.compile(r'//[^\n]*|r(#+)".*?"\1|\'"\'|"(?:\\.|[^"\\])*"', re.S)
USE = re.compile(r"(pub(?:\([a-z]+\))? )?\buse ([^;<]+);")
PATH = re.compile(r"\b\w+(?:::\w+)+")


def use_paths(tree):
    """`a::{b, c::{self, d as e}}` as pairs of a bound name and its path."""
    stack, path = [], []
    for token, alias in re.findall(r"(\w+|[{},*])(?: as (\w+))?", tree + ","):
        if token == "{":
            stack.append(path)
            path = list(path)
        elif token in "},":
            if len(path) > len(stack[-1] if stack else []):
                full = [part for part, _ in path if part != "self"]
                yield path[-1][1] or full[-1], full
            if token == "}":
                stack.pop()
            path = list(stack[-1]) if stack else []
        else:
            path.append((token, alias))


class Crate:
    """The modules under a `src` folder, each named by its path, without their tests."""

    def __init__(self, src):
        self.code = {}
        for file in src.rglob("*.rs"):
            parts = file.relative_to(src).with_suffix("").parts
            if "tests" not in parts:
                module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
                self.code[module] = NOISE.sub("", file.read_text()).split("#[cfg(test)]\nmod tests {")[0]
        self.bound = {
            module: dict(pair for _, tree in USE.findall(code) for pair in use_paths(tree))
            for module, code in self.code.items()
        }

    def resolve(self, module, path):
        """The module that defines what `path` names in `module`, or None if another crate does."""
        at = module
        for index, part in enumerate(path):
            if part in ("crate", "super", "self"):
                at = {"crate": (), "super": at[:-1], "self": at}[part]
            elif (*at, part) in self.code:
                at = (*at, part)
            elif part in self.bound[at] and self.bound[at][part][0] != part:
                return self.resolve(at, self.bound[at][part] + path[index + 1 :])
            else:
                return at if index and part not in self.bound[at] else None
        return at

    def uses(self):
        """Pairs of a module and another that it uses. A re-export is no use."""
        for module, code in self.code.items():
            paths = [path for public, tree in USE.findall(code) if not public for _, path in use_paths(tree)]
            paths += [found.split("::") for found in PATH.findall(USE.sub("", code))]
            for used in {self.resolve(module, path) for path in paths} - {None, module}:
                yield module, used
