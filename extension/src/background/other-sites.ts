// Runs the content script on the sites that the user has both switched on and granted.

import { isSwitchedOn, loadSettings } from "../settings.ts";
import { builtInSite, matchPattern } from "../sites.ts";

const SCRIPT = "content.js";

export async function registerOtherSites(): Promise<void> {
  await navigator.locks.request("other-sites", async () => {
    const settings = await loadSettings();
    const registered = (await chrome.scripting.getRegisteredContentScripts()).map(({ id }) => id);
    const wanted: string[] = [];
    for (const origin of Object.keys(settings.sites)) {
      if (builtInSite(origin) || !isSwitchedOn(settings, origin)) continue;
      if (await chrome.permissions.contains({ origins: [matchPattern(origin)] })) wanted.push(origin);
    }
    const ids = registered.filter((id) => !wanted.includes(id));
    if (ids.length > 0) await chrome.scripting.unregisterContentScripts({ ids });
    await Promise.all(wanted.filter((origin) => !registered.includes(origin)).map(register));
  });
}

async function register(origin: string): Promise<void> {
  const matches = [matchPattern(origin)];
  await chrome.scripting.registerContentScripts([{ id: origin, js: [SCRIPT], matches, runAt: "document_start" }]);
  // Tabs that are open already. One may close meanwhile, or show an error page.
  const tabIds = (await chrome.tabs.query({ url: matches })).flatMap(({ id }) => id ?? []);
  void Promise.allSettled(
    tabIds.map((tabId) => chrome.scripting.executeScript({ target: { tabId }, files: [SCRIPT] })),
  );
}
