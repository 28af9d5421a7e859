import base64
import json

import conversation
from conversation import IT
from model import Call, Step

ALLOWED = "Read,Edit,Bash(ls *),mcp__prompthone,mcp__plugin_prompthone_prompthone"


class Claude(conversation.Tests):
    agent = "claude"

    def configure(self) -> None:
        self.workspace.environment |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "made-up",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            "DISABLE_UPDATES": "1",
        }

    def command(self, message: str, resumes: bool) -> list[str]:
        resume = ["--continue"] if resumes else []
        return ["claude", "--print", message, *resume, "--permission-mode", "default", "--allowedTools", ALLOWED]

    def edit(self, path: str, old: int, new: int) -> list[Step]:
        file = {"file_path": str(self.workspace.project / path)}
        return [Call("Read", file), Call("Edit", file | {"old_string": f"= {old}", "new_string": f"= {new}"})]

    def shell(self, command: str) -> Call:
        return Call("Bash", {"command": command})

    def register_server(self) -> None:
        self.workspace.run("claude", "mcp", "add", "--scope", "user", "prompthone", "--", "hone", "mcp")

    def count(self, text: str) -> Call:
        return Call("mcp__prompthone__count", {"text": text})

    def test_a_screenshot_is_context(self) -> None:
        self.install()
        data = base64.b64encode(self.workspace.screenshot().read_bytes()).decode()
        image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data}}
        message = {"role": "user", "content": [image, {"type": "text", "text": "fix this"}]}
        formats = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]
        self.workspace.run("claude", "--print", *formats, stdin=json.dumps({"type": "user", "message": message}))
        tiers, *flags = self.advice()
        self.assertNotIn("BLACK", tiers)
        self.assertEqual(flags, ['[AMBIGUOUS: pronouns="this" | type=pronoun]'])

    def test_a_refused_command_is_not_offered(self) -> None:
        self.install()
        self.send("Make a marker file.", self.shell("touch marker"))
        self.assertFalse((self.workspace.project / "marker").exists())
        self.assertEqual(self.send("fix it")[1:], [IT])

    def test_the_plugin_is_valid_and_brings_the_hook_and_the_server(self) -> None:
        self.workspace.run("claude", "plugin", "validate", "/opt/repository/plugin", "--profile", "directory")
        self.workspace.run("claude", "plugin", "marketplace", "add", "/opt/repository")
        self.workspace.run("claude", "plugin", "install", "prompthone@prompthone")
        count = Call("mcp__plugin_prompthone_prompthone__count", {"text": "hello world"})
        self.assertEqual(self.send("fix it", count)[1:], [IT])
        self.assert_counted_two_tokens()
