// The background worker. It can be stopped at any moment, so every listener is added at the top level.

import type { Draft } from "prompthone-web/src/coach/coaching.ts";

import { onSettingsChanged } from "../settings.ts";
import { coach } from "./coach.ts";
import { registerOtherSites } from "./other-sites.ts";

// One port carries one request, so closing it aborts the request, whether the tab meant to or was closed itself.
chrome.runtime.onConnect.addListener((port) => {
  const request = new AbortController();
  port.onDisconnect.addListener(() => request.abort());
  port.onMessage.addListener(({ text, answers, offline }: Draft) => {
    void coach({ text, answers, offline }, request.signal, (update) => {
      if (!request.signal.aborted) port.postMessage(update);
    });
  });
});

chrome.commands.onCommand.addListener((command, tab) => {
  // It fails in a tab that the coach does not run in.
  if (tab?.id !== undefined) chrome.tabs.sendMessage(tab.id, command).catch(() => undefined);
});

const register = (): void => void registerOtherSites();
onSettingsChanged(register);
chrome.runtime.onInstalled.addListener(register);
chrome.permissions.onAdded.addListener(register);
chrome.permissions.onRemoved.addListener(register);
