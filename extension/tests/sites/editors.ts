// The script of the stand-in chat pages: real editors in each site's markup, where Enter sends the message.

import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { $generateNodesFromDOM } from "@lexical/html";
import { LinkNode } from "@lexical/link";
import { ListItemNode, ListNode } from "@lexical/list";
import { registerPlainText } from "@lexical/plain-text";
import { HeadingNode, QuoteNode, registerRichText } from "@lexical/rich-text";
import { getSchema, Editor as Tiptap } from "@tiptap/core";
import Mention from "@tiptap/extension-mention";
import StarterKit from "@tiptap/starter-kit";
import { $createParagraphNode, $getRoot, COMMAND_PRIORITY_HIGH, createEditor, KEY_ENTER_COMMAND } from "lexical";
import { baseKeymap, splitBlock } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { DOMParser as SchemaParser } from "prosemirror-model";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";

/** All from the editor's own state, not from the page. */
interface Composer {
  text: () => string;
  /** The whole state, as JSON has it. */
  content: () => unknown;
  clear: () => void;
  html?: () => string;
  /** Takes as much of the formatting as the editor knows. */
  setHtml: (html: string) => void;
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

const parse = (html: string) => new DOMParser().parseFromString(html, "text/html");

const linesOf = (html: string) => Array.from(parse(html).body.children, (line) => line.textContent).join("\n");

const prosemirror: Mount = (place, attributes) => {
  const schema = getSchema([StarterKit, Mention]);
  const plugins = [keymap({ Enter: send, "Shift-Enter": splitBlock }), keymap(baseKeymap)];
  const view = new EditorView(place, { state: EditorState.create({ schema, plugins }), attributes });
  return {
    text: () => view.state.doc.children.map((line) => line.textContent).join("\n"),
    clear: () => view.dispatch(view.state.tr.delete(0, view.state.doc.content.size)),
    content: (): unknown => view.state.doc.toJSON(),
    setHtml(html) {
      const doc = SchemaParser.fromSchema(schema).parse(parse(html).body, { preserveWhitespace: true });
      view.updateState(EditorState.create({ doc, plugins }));
    },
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
    content: () => editor.getJSON(),
    html: () => editor.getHTML(),
    setHtml: (html) => editor.commands.setContent(html),
  };
};

const quill: Mount = (place) => {
  const container = add(place.appendChild(document.createElement("rich-textarea")), "div", {});
  const bindings = { send: { key: "Enter", shiftKey: false, handler: () => !send() } };
  const editor = new Quill(container, { modules: { keyboard: { bindings } } });
  return {
    text: () => editor.getText().slice(0, -1),
    clear: () => editor.setText(""),
    content: () => editor.getContents().ops,
    setHtml: (html) => editor.setContents(editor.clipboard.convert({ html })),
  };
};

const lexical =
  (isRich: boolean): Mount =>
  (place, attributes) => {
    const editor = createEditor({
      nodes: [HeadingNode, QuoteNode, ListNode, ListItemNode, LinkNode],
      theme: { text: { italic: "italic", underline: "underline", strikethrough: "struck" } },
      onError: reportError,
    });
    editor.setRootElement(add(place, "div", { ...attributes, contenteditable: "true" }));
    (isRich ? registerRichText : registerPlainText)(editor);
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
      content: () => editor.getEditorState().toJSON(),
      setHtml(html) {
        const load = () => {
          const blocks = isRich ? $generateNodesFromDOM(editor, parse(html)) : [$createParagraphNode()];
          const root = $getRoot()
            .clear()
            .append(...blocks);
          if (!isRich) root.selectEnd().insertRawText(linesOf(html));
        };
        editor.update(load, { discrete: true });
      },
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
  return {
    text: () => state,
    clear: () => (state = element.value = ""),
    content: () => state,
    setHtml: (html) => (state = element.value = linesOf(html)),
  };
};

/** No editor at all: the page is the state. */
const bare: Mount = (place) => {
  const element = add(place, "div", { contenteditable: "true" });
  return {
    text: () => element.innerText,
    content: () => new XMLSerializer().serializeToString(element),
    clear: () => element.replaceChildren(),
    setHtml: (html) => element.replaceChildren(...parse(html).body.childNodes),
  };
};

const LAYOUTS: Record<string, [Mount, Record<string, string>]> = {
  "chatgpt.com/": [prosemirror, { "data-composer-markdown": "" }],
  "chatgpt.com/earlier": [prosemirror, { id: "prompt-textarea" }],
  "chatgpt.com/signed-out": [textarea, { id: "mobile-composer-prompt" }],
  "claude.ai/": [tiptap, { "data-testid": "chat-input" }],
  "claude.ai/bare": [bare, {}],
  "gemini.google.com/": [quill, {}],
  "www.perplexity.ai/": [lexical(false), { id: "ask-input" }],
  "www.perplexity.ai/rich": [lexical(true), { id: "ask-input" }],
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
const saved = new URLSearchParams(location.search).get("draft");
if (saved) window.chat.composer.setHtml(`<p>${saved}</p>`);
document.querySelector("#send")?.addEventListener("click", send);
addEventListener("keydown", ({ key }) => window.chat.shortcuts.push(key), true);
