"""A scratch home and project for one test, inside the sandbox of scripts/test-agents."""

import json
import socket
import struct
import subprocess
import zlib
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 300
PROGRAMS = {
    "hone": "/opt/hone",
    "claude": "/opt/node_modules/@anthropic-ai/claude-code-linux-x64/claude",
    "codex": "/opt/node_modules/@openai/codex/bin/codex.js",
    "gemini": "/opt/node_modules/@google/gemini-cli/bundle/gemini.js",
}


class Workspace:
    def __init__(self, name: str) -> None:
        if [interface for _, interface in socket.if_nameindex()] != ["lo"]:
            raise RuntimeError("The agents may reach only loopback. Run scripts/test-agents.")
        self.home = Path("/scratch", name)
        self.project = self.home / "project"
        self.programs = self.home / "bin"
        self.programs.mkdir(parents=True)
        for program, target in PROGRAMS.items():
            (self.programs / program).symlink_to(target)
        self.environment = {
            "HOME": str(self.home),
            "HONE_HOME": str(self.home / "hone"),
            "PATH": f"{self.programs}:/opt/tools/bin:/usr/bin",
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
        }
        self.write("project/src/cart.rs", "let a = 1;\n")
        self.write("project/src/tax.rs", "let a = 1;\n")
        self.run("git", "init", "--quiet")

    def write(self, path: str, text: str) -> None:
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(text)

    def run(self, *command: str, stdin: str = "") -> str:
        done = subprocess.run(
            command,
            input=stdin,
            cwd=self.project,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        if done.returncode != 0:
            raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def resolutions(self) -> list[dict[str, Any]]:
        return list(json.loads((self.home / "hone/pronoun-ledger.json").read_text())["resolutions"])

    def screenshot(self) -> Path:
        """A PNG of one grey pixel."""
        chunks = [b"IHDR" + struct.pack(">IIB4x", 1, 1, 8), b"IDAT" + zlib.compress(b"\0\x80"), b"IEND"]
        framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
        path = self.project / "shot.png"
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
        return path
