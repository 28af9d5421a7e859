# `python` makes pre-commit run `pip install .`, which builds the binary. Its `rust` cannot install from a workspace.
- id: hone-check
  name: hone check
  description: Report the problems in AGENTS.md, CLAUDE.md, skills and other prompt files
  entry: hone check --force-exclude
  language: python
  require_serial: true
  # The files that `hone check .` finds by their paths alone. scripts/test-packages compares the two.
  files: &prompt_files |
    (?x)(^|/)(
      (AGENTS|AGENTS\.override|CLAUDE|CLAUDE\.local|GEMINI|SKILL|copilot-instructions)\.md
      | \.(cline|cursor|windsurf)rules
      | [^/]*\.(mdc|(agent|chatmode|instructions)\.md)
      | (
          \.claude/(agents|commands|output-styles|rules) | \.cline/?rules | \.cursor/(commands|rules)
          | \.gemini/agents | \.github/(agents|chatmodes|instructions) | \.(devin|windsurf)/rules
        )/(.*/)?(?!(?i:readme)\.md$)[^/]+\.md
      | \.claude/skills/(?!(?i:readme)\.md$)[^/]+\.md
      | \.gemini/system\.md
      | ((system[-_])?prompts/(.*/)? | (?=[^/]*\.prompt))
        (?!(?i:readme)\.[^./]+$)[^/]+\.(md|markdown|mdx|txt|prompty?|j2|jinja2?|hbs|mustache|tmpl)
    )$
  exclude: &dependencies (^|/)(node_modules|site-packages)/

- id: hone-fix
  name: hone check --fix
  description: Apply the safe fixes to prompt files, and report what is left
  entry: hone check --fix --force-exclude
  language: python
  require_serial: true
  files: *prompt_files
  exclude: *dependencies
