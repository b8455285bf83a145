"""The Prometheus files, under promtool. The end-to-end suite checks that their metrics exist."""

import yaml

from support import ROOT, require, run

FOLDER = ROOT / "deploy/monitoring"


def test_the_configuration_and_its_rules_are_valid():
    require("promtool")
    assert "rules found" in run("promtool", "check", "config", "prometheus.yml", cwd=FOLDER)


def test_as_many_processes_are_wanted_as_compose_runs():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    ours = {name: service for name, service in services.items() if service.get("command", [""])[0] == "serve"}
    rules = yaml.safe_load((FOLDER / "wanted.yml").read_text())["groups"][0]["rules"]
    wanted = {rule["labels"]["component"]: rule["expr"] for rule in rules}
    assert wanted == {name: f"vector({service.get('deploy', {}).get('replicas', 1)})" for name, service in ours.items()}


def test_alerts_fire_when_they_should():
    require("promtool")
    assert "SUCCESS" in run("promtool", "test", "rules", "alerts.test.yml", cwd=FOLDER)
