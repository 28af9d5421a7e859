"""`hone` against a real server. The model is too small to be useful, so nothing here depends on what it says."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from llama_server import ALIAS, llama_server, tokens_written

Json = dict[str, Any]

MODEL = f"llamacpp/{ALIAS}"
CALL_SECONDS = 240
# How a bad reply can end. llama.cpp answers 500 when it cannot parse what its own model wrote.
BAD_REPLY = "(the reply was rejected|the reply was cut off|server error)"


class AgainstLlamaCpp(unittest.TestCase):
    home: Path
    url: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.url = cls.enterClassContext(llama_server(cls.home / "server.log"))
        config = f'[providers.llamacpp]\nbase_url = "{cls.url}"\ntimeout_ms = {CALL_SECONDS * 1000}\n'
        (cls.home / "config.toml").write_text(config)

    def hone(self, *arguments: str, stdin: str = "") -> tuple[Json, str]:
        """The result and the warnings."""
        run = subprocess.run(
            [os.environ["HONE"], *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.home,
            env={"HOME": str(self.home), "HONE_HOME": str(self.home)},
            timeout=CALL_SECONDS * 6,
            check=False,
        )
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return json.loads(run.stdout), run.stderr

    def provider_checks(self, *flags: str) -> list[Json]:
        report, _ = self.hone("doctor", "--json", *flags)
        return list(next(section["checks"] for section in report["sections"] if section["title"] == "Providers"))

    def test_doctor_reads_the_list_of_models(self) -> None:
        self.assertEqual(self.provider_checks(), [{"subject": "llamacpp", "health": "ok", "detail": f"lists {ALIAS}"}])
        self.assertEqual(self.provider_checks("--provider", "llamacpp/absent")[0]["health"], "problem")

    def test_enhance_keeps_the_facts_whoever_writes(self) -> None:
        drafts = {
            "compare PostgreSQL and MySQL in no more than 217 words": ["217"],
            "Refactor `parse_config()` in src/config.rs but never change the API": ["parse_config", "src/config.rs"],
        }
        for draft, literals in drafts.items():
            with self.subTest(draft):
                offline, _ = self.hone("enhance", "--json", "--offline", stdin=draft)
                written_before = tokens_written(self.url)
                result, warnings = self.hone("enhance", "--json", stdin=draft)
                self.assertGreater(tokens_written(self.url), written_before)
                self.assertEqual(result.keys(), offline.keys())
                self.assertEqual((result["scores"], result["tier"]), (offline["scores"], offline["tier"]))
                if result["source"] == "offline":
                    self.assertEqual(result, offline)
                    self.assertRegex(warnings, f"{MODEL}: {BAD_REPLY}")
                else:
                    self.assertEqual((result["source"], warnings), (MODEL, ""))
                for literal in literals:
                    self.assertIn(literal, result["rewrite"])

    def test_a_prompt_beyond_the_context_is_answered_offline(self) -> None:
        draft = " ".join(f"Describe item {number}." for number in range(600))
        result, warnings = self.hone("enhance", "--json", stdin=draft)
        self.assertEqual(result["source"], "offline")
        self.assertIn(f"{MODEL}: the request was refused", warnings)

    def test_compile_counts_the_calls_and_picks_nothing_violated(self) -> None:
        prompt = "I would like you to refactor `parse_config()` in src/config.rs, but never change the public API."
        written_before = tokens_written(self.url)
        result, warnings = self.hone("compile", "--json", "--reuse", "100", stdin=prompt)
        candidates = {candidate["name"]: candidate for candidate in result["candidates"]}
        if "model" not in candidates:
            self.assertRegex(warnings, f"{MODEL}: {BAD_REPLY}")
        written = tokens_written(self.url) - written_before
        self.assertGreater(written, 0)
        if "server error" not in warnings:
            self.assertGreater(result["savings"]["optimizer_tokens"], written)
        self.assertEqual(result["prompt"], candidates[result["selected"]]["text"])
        verification, _ = self.hone(
            "verify", "--jsonl", stdin=json.dumps({"text": prompt, "candidate": result["prompt"]})
        )
        self.assertNotEqual(verification["verdict"], "violated")
