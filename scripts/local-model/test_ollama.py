"""`hone test` against a real Ollama. Its figures are held to the model's own answers, whatever those are."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path
from typing import Any

from ollama_server import NAME, ollama_server

Json = dict[str, Any]

EXAMPLE = Path(__file__).parents[2] / "examples" / "triage"
CASES = 6
MOST_TOKENS = 40
SECONDS = 900


class AgainstOllama(unittest.TestCase):
    home: Path
    url: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.url = cls.enterClassContext(ollama_server(cls.home))
        (cls.home / "config.toml").write_text(f'[providers.ollama]\nbase_url = "{cls.url}"\n')

    def hone_test(self, prompts: list[str], cases: str, most_tokens: int) -> tuple[int, Json]:
        (self.home / "cases.csv").write_text(cases)
        flags = ["--cases", "cases.csv", "--json", "--temperature", "0", "--max-output-tokens", str(most_tokens)]
        run = subprocess.run(
            [os.environ["HONE"], "test", *prompts, *flags],
            capture_output=True,
            encoding="utf-8",
            cwd=self.home,
            env={"HOME": str(self.home), "HONE_HOME": str(self.home)},
            timeout=SECONDS,
            check=False,
        )
        self.assertTrue(run.stdout, run.stderr)
        return run.returncode, json.loads(run.stdout)

    def ask(self, prompt: str, message: str) -> str | None:
        """The model's answer without `hone`, unless it is cut off."""
        messages = [{"role": "system", "content": prompt}, {"role": "user", "content": message}]
        body = json.dumps({"model": NAME, "messages": messages, "temperature": 0, "max_tokens": MOST_TOKENS})
        request = urllib.request.Request(f"{self.url}/chat/completions", body.encode())
        with urllib.request.urlopen(request, timeout=SECONDS) as reply:
            choice = json.load(reply)["choices"][0]
        return str(choice["message"]["content"]) if choice["finish_reason"] == "stop" else None

    def test_the_example_runs_and_a_second_run_is_free(self) -> None:
        prompts = [str(EXAMPLE / "prompt.md"), str(EXAMPLE / "shorter.md")]
        cases = "\n".join((EXAMPLE / "cases.csv").read_text().splitlines()[: CASES + 1])
        _, first = self.hone_test(prompts, cases, MOST_TOKENS)
        self.assertEqual((first["model"], first["calls"], first["stopped"]), (f"ollama/{NAME}:latest", 2 * CASES, None))
        self.assertGreater(first["billed_tokens"], 0)
        for version in first["versions"]:
            self.assertEqual(version["total"] + version["unanswered"], CASES)
        _, second = self.hone_test(prompts, cases, MOST_TOKENS)
        self.assertEqual(second, first | {"calls": 0, "cached": 2 * CASES, "billed_tokens": 0})

    def test_a_case_passes_only_with_what_the_model_says(self) -> None:
        prompt, message = "You are a helpful assistant.", "Say hello."
        answer = self.ask(prompt, message)
        self.assertIsNotNone(answer)
        with tempfile.TemporaryFile("w+", newline="") as cases:
            csv.writer(cases).writerows([["input", "expected"], [message, answer], [message, "Something else"]])
            cases.seek(0)
            status, report = self.hone_test([prompt], cases.read(), MOST_TOKENS)
        version = report["versions"][0]
        self.assertEqual((status, version["passed"], version["total"]), (0, 1, 2))

    def test_an_answer_that_is_cut_off_is_not_graded(self) -> None:
        status, report = self.hone_test(["Tell a long story."], "input,contains\nStart with the sea.,sea\n", 2)
        version = report["versions"][0]
        self.assertEqual((status, version["total"], version["unanswered"]), (2, 0, 1))
