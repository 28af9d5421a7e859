//! Edits the `hooks` of a settings file, and keeps every other byte.

use anyhow::{Context, Result, anyhow, ensure};
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};
use prompthone_project::encoding::lookalikes;
use serde::de::IgnoredAny;

use super::agent::Agent;
use super::command::HookCommand;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const PLUGIN_PREFIX: &str = "prompthone@";

pub(super) struct SettingsText {
    agent: Agent,
    mark: &'static str,
    root: CstRootNode,
    top: CstObject,
}

impl SettingsText {
    /// Accepts only what the agent itself would. `None` stands for a file that is not there.
    pub(super) fn parse(agent: Agent, text: Option<&str>) -> Result<Self> {
        let text = text.unwrap_or_default();
        let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let json = &text[mark.len()..];
        // The editing parser lets comments and odd spaces through whatever its options say.
        if let Some(error) = serde_json::from_str::<IgnoredAny>(json).err().filter(|_| !json.trim().is_empty()) {
            let remark = lookalikes::remark(json, &error);
            ensure!(agent.allows_comments() && remark.is_empty(), "not JSON: {error}{remark}");
        }
        let options = ParseOptions {
            allow_comments: true,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let root = CstRootNode::parse(json, &options).map_err(|error| anyhow!("not JSON: {error}"))?;
        let top = root.object_value_or_create().context("not a JSON object")?;
        Ok(Self { agent, mark, root, top })
    }

    pub(super) fn text(&self) -> String {
        format!("{}{}", self.mark, self.root)
    }

    pub(super) fn command(&self, event: &str) -> Option<HookCommand> {
        self.our_handlers(event).into_iter().next().map(|handler| handler.command)
    }

    pub(super) fn enables_plugin(&self) -> bool {
        let plugins = self.top.object_value("enabledPlugins").map(|plugins| plugins.properties()).unwrap_or_default();
        plugins.iter().any(|plugin| {
            plugin.decoded_name().is_some_and(|name| name.starts_with(PLUGIN_PREFIX))
                && plugin.value().and_then(|value| value.as_boolean_lit()).is_some_and(|enabled| enabled.value())
        })
    }

    /// A handler that is there keeps its place and its other keys. A plain second one goes.
    pub(super) fn put(&self, event: &str, program: &str, strict: bool) -> Result<()> {
        let present = self.our_handlers(event);
        if present.is_empty() {
            let hooks = self.top.object_value_or_create("hooks").context("`hooks` is not an object")?;
            let groups = hooks.array_value_or_create(event).with_context(|| format!("`{event}` is not a list"))?;
            let command = HookCommand::default().updated(self.agent, program, strict);
            let timeout = CstInputValue::Number(self.agent.timeout().to_string());
            groups.append(json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]}));
        }
        for (index, handler) in present.into_iter().enumerate() {
            if index > 0 && handler.command.is_plain() {
                handler.remove();
            } else {
                handler.set_command(&handler.command.updated(self.agent, program, strict));
            }
        }
        Ok(())
    }

    /// Also removes the lists and objects that this leaves empty.
    pub(super) fn remove(&self, event: &str) -> Result<()> {
        let handlers = self.our_handlers(event);
        let Some(hooks) = self.top.object_value("hooks").filter(|_| !handlers.is_empty()) else { return Ok(()) };
        for handler in handlers {
            let command = &handler.command;
            ensure!(command.runs_only_the_hook(), "`{command}` does more than run the hook; edit it by hand");
            handler.remove();
        }
        if hooks.array_value(event).is_some_and(|groups| groups.elements().is_empty()) {
            remove_key(&hooks, event);
        }
        if hooks.properties().is_empty() {
            remove_key(&self.top, "hooks");
        }
        Ok(())
    }

    fn our_handlers(&self, event: &str) -> Vec<Handler> {
        let groups = self.top.object_value("hooks").and_then(|hooks| hooks.array_value(event));
        let handlers_in = |group: CstObject| {
            objects(group.array_value("hooks")).filter_map(move |object| {
                let command = HookCommand::parse(&full_command(&object)?)?;
                Some(Handler { group: group.clone(), object, command })
            })
        };
        objects(groups).flat_map(handlers_in).collect()
    }
}

struct Handler {
    group: CstObject,
    object: CstObject,
    command: HookCommand,
}

impl Handler {
    fn set_command(&self, command: &str) {
        if self.command.line() == command {
            return;
        }
        remove_key(&self.object, "args");
        if let Some(property) = self.object.get("command") {
            property.set_value(json!(command));
        }
    }

    fn remove(self) {
        self.object.remove();
        if self.group.array_value("hooks").is_some_and(|handlers| handlers.elements().is_empty()) {
            self.group.remove();
        }
    }
}

/// As a shell would read it, whether or not the handler lists its `args` apart.
fn full_command(handler: &CstObject) -> Option<String> {
    let string = |node: CstNode| node.as_string_lit()?.decoded_value().ok();
    let command = string(handler.get("command")?.value()?)?;
    let Some(arguments) = handler.array_value("args") else { return Some(command) };
    let words: Vec<String> = [command].into_iter().chain(arguments.elements().into_iter().filter_map(string)).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn objects(list: Option<CstArray>) -> impl Iterator<Item = CstObject> {
    list.map(|list| list.elements()).unwrap_or_default().into_iter().filter_map(|element| element.as_object())
}

fn remove_key(object: &CstObject, key: &str) {
    if let Some(property) = object.get(key) {
        property.remove();
    }
}
