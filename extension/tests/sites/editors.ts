// The script of the stand-in chat pages: real editors in each site's markup, where Enter sends the message.

import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerPlainText } from "@lexical/plain-text";
import { Editor as Tiptap } from "@tiptap/core";
import Mention from "@tiptap/extension-mention";
import StarterKit from "@tiptap/starter-kit";
import { $getRoot, COMMAND_PRIORITY_HIGH, createEditor, KEY_ENTER_COMMAND } from "lexical";
import { baseKeymap, splitBlock } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { Schema } from "prosemirror-model";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";

interface Composer {
  /** From the editor's own state, not from the page. */
  text: () => string;
  clear: () => void;
  html?: () => string;
  setHtml?: (html: string) => void;
}

declare global {
  interface Window {
    chat: { composer: Composer; sent: string[]; shortcuts: string[]; navigate: () => void };
  }
}

type Mount = (place: HTMLElement, attributes: Record<string, string>) => Composer;

function send(): true {
  window.chat.sent.push(window.chat.composer.text());
  window.chat.composer.clear();
  return true;
}

function add<Tag extends keyof HTMLElementTagNameMap>(place: Element, tag: Tag, attributes: Record<string, string>) {
  const element = place.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const isSendKey = (event: KeyboardEvent | null) => event?.key === "Enter" && !event.shiftKey;

const prosemirror: Mount = (place, attributes) => {
  const paragraph = { content: "text*", toDOM: () => ["p", 0] as const, parseDOM: [{ tag: "p" }] };
  const schema = new Schema({ nodes: { doc: { content: "paragraph+" }, paragraph, text: {} } });
  const plugins = [keymap({ Enter: send, "Shift-Enter": splitBlock }), keymap(baseKeymap)];
  const view = new EditorView(place, { state: EditorState.create({ schema, plugins }), attributes });
  return {
    text: () => view.state.doc.children.map((line) => line.textContent).join("\n"),
    clear: () => view.dispatch(view.state.tr.delete(0, view.state.doc.content.size)),
  };
};

const tiptap: Mount = (element, attributes) => {
  const editor = new Tiptap({
    element,
    extensions: [StarterKit, Mention],
    injectCSS: false,
    editorProps: { attributes, handleKeyDown: (_, event) => isSendKey(event) && send() },
  });
  return {
    text: () => editor.getText({ blockSeparator: "\n" }),
    clear: () => editor.commands.clearContent(),
    html: () => editor.getHTML(),
    setHtml: (html) => editor.commands.setContent(html),
  };
};

const quill: Mount = (place) => {
  const container = add(place.appendChild(document.createElement("rich-textarea")), "div", {});
  const bindings = { send: { key: "Enter", shiftKey: false, handler: () => !send() } };
  const editor = new Quill(container, { formats: [], modules: { keyboard: { bindings } } });
  return { text: () => editor.getText().slice(0, -1), clear: () => editor.setText("") };
};

const lexical: Mount = (place, attributes) => {
  const editor = createEditor();
  editor.setRootElement(add(place, "div", { ...attributes, contenteditable: "true" }));
  registerPlainText(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  const onEnter = (event: KeyboardEvent | null) => {
    if (!isSendKey(event)) return false;
    event?.preventDefault();
    return send();
  };
  editor.registerCommand(KEY_ENTER_COMMAND, onEnter, COMMAND_PRIORITY_HIGH);
  return {
    text: () => editor.getEditorState().read(() => $getRoot().getTextContent()),
    clear: () => editor.update(() => $getRoot().clear()),
  };
};

/** As in React, the state follows `input` events, and setting the value fires none. */
const textarea: Mount = (place, attributes) => {
  const element = add(place, "textarea", attributes);
  let state = "";
  element.addEventListener("input", () => (state = element.value));
  element.addEventListener("keydown", (event) => {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  });
  return { text: () => state, clear: () => (state = element.value = "") };
};

const LAYOUTS: Record<string, [Mount, Record<string, string>]> = {
  "chatgpt.com/": [prosemirror, { "data-composer-markdown": "" }],
  "chatgpt.com/earlier": [prosemirror, { id: "prompt-textarea" }],
  "chatgpt.com/signed-out": [textarea, { id: "mobile-composer-prompt" }],
  "claude.ai/": [tiptap, { "data-testid": "chat-input" }],
  "gemini.google.com/": [quill, {}],
  "www.perplexity.ai/": [lexical, { id: "ask-input" }],
};

const address = location.host + location.pathname;
const [mount, attributes] = LAYOUTS[address] ?? [textarea, {}];
const place = document.querySelector<HTMLElement>("#place") ?? document.body;
if (address === "chatgpt.com/") place.closest("form")?.setAttribute("data-chatgpt-composer", "");

window.chat = {
  composer: mount(place, attributes),
  sent: [],
  shortcuts: [],
  navigate() {
    history.pushState(null, "", "/c/next");
    place.replaceChildren();
    window.chat.composer = mount(place, attributes);
  },
};
document.querySelector("#send")?.addEventListener("click", send);
addEventListener("keydown", ({ key }) => window.chat.shortcuts.push(key), true);
