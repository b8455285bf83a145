import argparse
import sys
from pathlib import Path

from . import csharp, python, typescript
from .contract import read_contract

SDK = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="sdk/generate")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("--proto", type=Path, default=SDK.parent / "proto", help="the folder that holds doudizhu/v1")
    arguments = parser.parse_args()

    contract = read_contract(arguments.proto)
    files = {
        SDK / "csharp/Runtime/V1.g.cs": csharp.classes(contract).encode(),
        SDK / "python/ddz/v1.binpb": python.descriptors(contract),
        SDK / "python/ddz/v1.pyi": python.stubs(contract).encode(),
        SDK / "typescript/src/repeatable.js": typescript.repeatable_calls(contract).encode(),
        SDK / "typescript/src/v1.d.ts": typescript.declarations(contract).encode(),
    }
    stale = [path for path, content in files.items() if not path.exists() or path.read_bytes() != content]
    if stale and arguments.check:
        sys.exit(f"run sdk/generate; these are stale: {', '.join(str(path.relative_to(SDK.parent)) for path in stale)}")
    for path in stale:
        path.write_bytes(files[path])


main()
