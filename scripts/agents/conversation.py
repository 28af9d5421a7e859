"""What every agent must do with `hone`. Each agent's module says how to start it and what its tools are called."""

import json
import re
import unittest
from abc import ABC, abstractmethod
from collections.abc import Iterator

import loading
from model import Call, Model, Step
from workspace import Workspace

ADVICE = re.compile(r"\[PRONOUN-RESOLVER: Tiers.*(?:\n\[(?:AMBIGUOUS|LIKELY): .*\])*")
IT = '[AMBIGUOUS: pronouns="it" | type=pronoun]'
CART = '[LIKELY: "src/cart.rs" | signal=last_edited_file | 80%]'
KEY_BODY = "q7Rw2Lm9Xc4Vb8Nz1Kd6Hs3Jf5Gt0PyAe2Ui"


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


class Tests(unittest.TestCase, ABC):
    agent: str

    @abstractmethod
    def configure(self) -> None:
        """Points the agent at the scripted model, with a made-up key."""

    @abstractmethod
    def command(self, message: str, resumes: bool) -> list[str]: ...

    @abstractmethod
    def edit(self, path: str, old: int, new: int) -> list[Step]: ...

    @abstractmethod
    def shell(self, command: str) -> Call: ...

    @abstractmethod
    def register_server(self) -> None: ...

    @abstractmethod
    def count(self, text: str) -> Call: ...

    def setUp(self) -> None:
        self.workspace = Workspace(self.id())
        self.model = Model()
        self.addCleanup(self.model.server_close)
        self.addCleanup(self.model.shutdown)
        self.has_started = False
        self.configure()

    def tearDown(self) -> None:
        faults = self.workspace.home / "hone/hook-faults.jsonl"
        self.assertEqual(faults.read_text() if faults.exists() else "", "")

    def install(self, scope: str = "user") -> None:
        self.workspace.run("hone", "hook", "install", "--agent", self.agent, "--scope", scope)

    def send(self, message: str, *steps: Step) -> list[str]:
        """Plays a turn of the conversation, and returns the hook's latest advice."""
        self.model.play(list(steps))
        self.workspace.run(*self.command(message, resumes=self.has_started))
        self.has_started = True
        self.assertEqual(list(self.model.steps), [])
        return self.advice()

    def advice(self) -> list[str]:
        """The lines of the hook's latest advice, as the model got them."""
        found: list[str] = [block for text in strings(self.model.requests[-1]) for block in ADVICE.findall(text)]
        return found[-1].splitlines() if found else []

    def assert_counted_two_tokens(self) -> None:
        self.assertIn('"exact":true,"tokens":2', json.dumps(self.model.requests[-1]).replace("\\", ""))

    def test_edits_and_failures_are_offered_and_learned_from(self) -> None:
        self.install()
        first_answer = [*self.edit("src/cart.rs", 1, 2), self.shell("ls nothing-here"), "I changed `round_price`."]
        tiers, *flags = self.send("fix it", *first_answer)
        self.assertIn("BLACK", tiers)
        self.assertEqual(flags, [IT])

        tiers, *flags = self.send("fix it", *self.edit("src/cart.rs", 2, 3))
        self.assertNotIn("BLACK", tiers)
        failed = '[LIKELY: "ls nothing-here" | signal=last_failed_command | 75%]'
        self.assertEqual(flags, [IT, CART, failed, '[LIKELY: "round_price" | signal=last_thing_named | 60%]'])

        self.send("No, wrong file.")
        learned = [(e["resolved_to"], e.get("signal"), e["was_corrected"]) for e in self.workspace.resolutions()]
        self.assertEqual(learned, [("src/cart.rs", None, False), ("src/cart.rs", "last_edited_file", True)])

    def test_a_failed_edit_and_a_key_are_not_offered(self) -> None:
        self.install()
        edits = [*self.edit("src/cart.rs", 1, 2), *self.edit("src/tax.rs", 7, 8)]
        self.send("Raise the price and the tax.", *edits, self.shell(f"ls ghp_{KEY_BODY}"))
        failed = f'[LIKELY: "ls ghp_{"*" * len(KEY_BODY)}" | signal=last_failed_command | 75%]'
        self.assertEqual(self.send("fix it")[1:], [IT, CART, failed])

    def test_a_projects_hook_blocks_nobody_who_lacks_hone(self) -> None:
        self.install("project")
        self.assertEqual(self.send("fix it")[1:], [IT])
        (self.workspace.programs / "hone").unlink()
        self.has_started = False
        self.assertEqual(self.send("fix it", "What should I fix?"), [])

    def test_the_mcp_server_answers(self) -> None:
        self.register_server()
        self.send("Count the tokens of hello world.", self.count("hello world"))
        self.assert_counted_two_tokens()

    def test_context_lists_what_the_agent_sends(self) -> None:
        for name, (files, folder) in loading.TREES.items():
            with self.subTest(name):
                self.workspace = Workspace(f"{self.id()}.{name.replace(' ', '-')}")
                self.has_started = False
                self.configure()
                for path, text in files.items():
                    self.workspace.write(f"project/{path}", text)
                self.workspace.project /= folder
                self.send("Hello")
                sent = loading.observed("\n".join(strings(self.model.requests[-1])))
                report = self.workspace.run("hone", "context", "--agent", self.agent, "--json")
                self.assertEqual(loading.predicted(report), sent)
