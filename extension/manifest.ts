import { version } from "./package.json";
import { matchPattern, SITES } from "./src/sites.ts";

const icons = { 32: "icon-32.png", 128: "icon-128.png" };

const shared = {
  manifest_version: 3,
  name: "Prompthone",
  version,
  description: "__MSG_description__",
  default_locale: "en",
  icons,
  // `activeTab` tells the popup which site it is on, and `scripting` serves the sites that the user adds.
  permissions: ["storage", "activeTab", "scripting"],
  optional_host_permissions: ["http://*/*", "https://*/*"],
  content_scripts: [
    { matches: SITES.map(({ origin }) => matchPattern(origin)), js: ["content.js"], run_at: "document_start" },
  ],
  action: { default_popup: "popup.html", default_icon: icons },
  options_ui: { page: "options.html", open_in_tab: true },
  commands: { "open-card": { suggested_key: { default: "Alt+Shift+H" }, description: "__MSG_openCard__" } },
  content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'" },
};

export const MANIFESTS = {
  chrome: { ...shared, minimum_chrome_version: "123", background: { service_worker: "background.js" } },
  firefox: {
    ...shared,
    background: { scripts: ["background.js"] },
    browser_specific_settings: {
      gecko: {
        id: "{b74e8d76-def9-44ee-b8ab-4741fbfe7bee}",
        strict_min_version: "142.0",
        // A draft goes to a server only once the user connects one.
        data_collection_permissions: { required: ["none"], optional: ["personalCommunications", "websiteContent"] },
      },
    },
  },
};
