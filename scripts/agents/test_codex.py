import json

import conversation
from model import Call, Step

CONFIG = """
model_provider = "scripted"
check_for_update_on_startup = false
# Codex is in a sandbox already.
sandbox_mode = "danger-full-access"
approval_policy = "never"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
projects."{project}".trust_level = "trusted"

[features]
apps = false
daemon_auto_start = false
plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
"""


def patch(path: str, old: int, new: int) -> str:
    return f"*** Begin Patch\n*** Update File: {path}\n@@\n-let a = {old};\n+let a = {new};\n*** End Patch"


def script(tool: str, argument: object) -> Call:
    return Call("exec", f"text(await tools.{tool}({json.dumps(argument)}));")


class Codex(conversation.Tests):
    """With its default model, which calls every tool from a script."""

    agent = "codex"
    model_flags: tuple[str, ...] = ()

    def configure(self) -> None:
        self.workspace.environment["SCRIPTED_KEY"] = "made-up"
        self.workspace.write(".codex/config.toml", CONFIG.format(url=self.model.url, project=self.workspace.project))

    def command(self, message: str, resumes: bool) -> list[str]:
        resume = ["resume", "--last"] if resumes else []
        # The only hook is ours, and the flag stands in for the dialog in which a user would trust it.
        return ["codex", "exec", "--dangerously-bypass-hook-trust", *self.model_flags, *resume, message]

    def edit(self, path: str, old: int, new: int) -> list[Step]:
        return [script("apply_patch", patch(path, old, new))]

    def shell(self, command: str) -> Call:
        return script("exec_command", {"cmd": command})

    def register_server(self) -> None:
        with (self.workspace.home / ".codex/config.toml").open("a") as config:
            # Codex waits only for a server that is required.
            config.write('\n[mcp_servers.prompthone]\ncommand = "hone"\nargs = ["mcp"]\nrequired = true\n')

    def count(self, text: str) -> Call:
        return script("mcp__prompthone__count", {"text": text})

    def test_black_leaves_room_for_a_screenshot_that_the_hook_is_not_told_of(self) -> None:
        self.install()
        self.workspace.run(*self.command("fix this", resumes=False), "--image", str(self.workspace.screenshot()))
        self.assertIn("with nothing attached, BLACK", self.advice()[0])


class CodexWithDirectTools(Codex):
    model_flags: tuple[str, ...] = ("--model", "gpt-5.5")

    def edit(self, path: str, old: int, new: int) -> list[Step]:
        return [Call("apply_patch", patch(path, old, new))]

    def shell(self, command: str) -> Call:
        return Call("exec_command", {"cmd": command})

    def count(self, text: str) -> Call:
        return Call("count", {"text": text}, namespace="mcp__prompthone")
