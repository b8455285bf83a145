"""protoc's Go plugin, with no options."""

import re
import sys

from support import ROOT, require, run


def test_every_contract_generates_for_go(tmp_path):
    require("protoc-gen-go")
    contracts = sorted(file.relative_to(ROOT / "proto") for file in ROOT.glob("proto/doudizhu/**/*.proto"))
    run(sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--go_out={tmp_path}", *contracts, cwd=ROOT / "proto")
    assert sorted(tmp_path.rglob("*.go")) == [tmp_path / contract.with_suffix(".pb.go") for contract in contracts]

    # The public package imports none of ours, so it can be generated into any module.
    for file in tmp_path.glob("doudizhu/v1/*.go"):
        assert "\npackage doudizhuv1\n" in file.read_text()
        assert not re.search(r'^\t\w+ "doudizhu', file.read_text(), re.MULTILINE)
