"""No crate has a circle among its modules, whether they are taken file by file or folder by folder."""

from graphlib import CycleError, TopologicalSorter

import pytest

from imports import Crate
from support import ROOT

SOURCES = sorted(file.parent / "src" for depth in ("", "*/", "*/*/") for file in ROOT.glob(f"{depth}Cargo.toml"))


def circle(src):
    uses = list(Crate(src).uses())
    for depth in (1, 2, 9):
        order = TopologicalSorter()
        for user, used in uses:
            if user[:depth] != used[:depth]:
                order.add("/".join(user[:depth]) or "root", "/".join(used[:depth]) or "root")
        try:
            order.prepare()
        except CycleError as error:
            return " uses ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("src", [src for src in SOURCES if src.is_dir()], ids=lambda src: str(src.relative_to(ROOT)))
def test_a_crate_has_no_circle(src):
    assert circle(src) is None


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"lib": "pub use a::A; pub use b::B;", "a": "use crate::B;", "b": "use crate::{A, c::{self, C}};"}, True),
        ({"lib": "pub use a::A; pub use b::B;", "a": "use crate::B;", "b": "// use crate::A;"}, False),
        ({"lib": "struct Shared; fn f() { a::g() }", "a": "use super::Shared;"}, True),
        ({"lib": "", "a/mod": "", "a/x": "use crate::b;", "a/y": "", "b": "fn f() { crate::a::y::g() }"}, True),
    ],
)
def test_a_circle_is_found(tmp_path, files, found):
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.rs").write_text(code)
    assert bool(circle(tmp_path)) == found
