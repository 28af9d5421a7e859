"""Sets `hone context` against what an agent really sends to its model. Each file holds a marker with its own path."""

import json
import re
from typing import Any

Tree = dict[str, str]

MARKER = re.compile(r"(?:File|Skill)\(([^)]*)\)")
LINE = re.compile(r"Line\((\d+)\)")
GUIDES = ("CLAUDE.md", "AGENTS.md", "GEMINI.md")

IMPORTS = """
@a.md
@b.md, and @c.md.
(@d.md) `@e.md` **@f.md** x@g.md

```
@h.md
```

<!-- @i.md -->

- See @j.md#part and @k\\ k.md and @l.json here

    @m.md

@deep1.md @docs @missing.md @a.md
"""


def marked(files: Tree) -> Tree:
    """The marker goes after any front matter."""
    split = {path: text.rpartition("---\n") for path, text in files.items()}
    return {path: f"{head}{rule}File({path})\n{body}" for path, (head, rule, body) in split.items()}


def nested() -> Tree:
    names = (*GUIDES, "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules/all.md", ".gemini/GEMINI.md")
    files = {folder + name: "" for folder in ("", "api/", "api/v1/", "web/") for name in names}
    return marked(files | {".claude/rules/db/some.md": "---\npaths: db/**\n---\n", ".claude/rules/other.mdc": ""})


def importing() -> Tree:
    files = {f"{name}.md": "" for name in "bcdefghijm"} | {"k k.md": "", "l.json": ""}
    files |= {"a.md": "@docs/near.md\n", "docs/near.md": "@far.md\n", "docs/far.md": ""}
    files |= {f"deep{hop}.md": f"@deep{hop + 1}.md\n" for hop in range(1, 8)}
    return marked(files | {guide: IMPORTS for guide in GUIDES})


def overriding() -> Tree:
    names = ("AGENTS.md", "api/AGENTS.md", "api/AGENTS.override.md", "api/CLAUDE.md", "api/GEMINI.md")
    return marked({name: "@../shared.md\n" for name in names} | {"shared.md": ""})


def long_chain() -> Tree:
    lines = "".join(f"Line({number})".ljust(99, ".") + "\n" for number in range(2, 200))
    return marked({"AGENTS.md": "x" * 20_000, "api/AGENTS.md": lines, "api/v1/AGENTS.md": ""})


def skills() -> Tree:
    heads = {
        "plain": "---\nname: plain\ndescription: MARKER\n---\n",
        "colon": "---\nname: colon\ndescription: MARKER in two parts: a and b\n---\n",
        "late": "\n---\nname: late\ndescription: MARKER\n---\n",
        "marked": "\ufeff---\nname: marked\ndescription: MARKER\n---\n",
        "nameless": "---\ndescription: MARKER\n---\n",
        "manual": "---\nname: manual\ndescription: MARKER\ndisable-model-invocation: true\n---\n",
        "group/inner": "---\nname: inner\ndescription: MARKER\n---\n",
    }
    paths = {f"{home}/skills/{name}/SKILL.md": head for home in (".claude", ".gemini") for name, head in heads.items()}
    files = {path: head.replace("MARKER", f"Skill({path})") + "Body\n" for path, head in paths.items()}
    # Claude Code lists such a skill under its first line, which holds no marker.
    del files[".claude/skills/late/SKILL.md"]
    return files


TREES = {
    "nesting": (nested(), "api"),
    "imports": (importing(), ""),
    "overrides": (overriding(), "api"),
    "a long chain": (long_chain(), "api/v1"),
    "skills": (skills(), ""),
}


def predicted(report: str) -> tuple[list[str], list[str], int | None]:
    """The files in their order, the skills, and the line at which a file is cut."""
    always: list[dict[str, Any]] = json.loads(report)["agents"][0]["always"]
    files = [file["path"] for file in always if not file["is_description"] and file["tokens"] > 0]
    cut = next((file["cut_at_line"] for file in always if "cut_at_line" in file), None)
    return files, sorted(file["path"] for file in always if file["is_description"]), cut


def observed(request: str) -> tuple[list[str], list[str], int | None]:
    found: list[str] = MARKER.findall(request)
    lines = [int(number) for number in LINE.findall(request)]
    cut = lines[-1] if lines and lines[-1] < 199 else None
    return [path for path in found if "/skills/" not in path], sorted({p for p in found if "/skills/" in p}), cut
