// The user's settings, in `storage.local`. Every later release must open them, so a key never changes its meaning,
// and what this release does not know is kept as it is.

import { builtInSite } from "./sites.ts";

const VERSION = 1;

export interface Settings {
  /** `en`, `tr`, or anything else for the browser's language. */
  language: string;
  /** The address of `hone serve`, ending in a slash. */
  server: string | null;
  /** By origin. Only `true` and `false` count. */
  sites: Record<string, unknown>;
}

function record(value: unknown): Record<string, unknown> {
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
}

async function loadStored(): Promise<Record<string, unknown>> {
  return record((await chrome.storage.local.get("settings")).settings);
}

function parse(stored: unknown): Settings {
  const { language, server, sites } = record(stored);
  return {
    language: typeof language === "string" ? language : "auto",
    server: typeof server === "string" ? server : null,
    sites: record(sites),
  };
}

export async function loadSettings(): Promise<Settings> {
  return parse(await loadStored());
}

type Change = (settings: Settings) => Partial<Settings>;

function changed(stored: Record<string, unknown>, change: Change): Record<string, unknown> {
  return { version: VERSION, ...stored, ...change(parse(stored)) };
}

/** For the extension's own pages, which share the lock. */
export async function changeSettings(change: Change): Promise<void> {
  await navigator.locks.request("settings", async () => {
    await chrome.storage.local.set({ settings: changed(await loadStored(), change) });
  });
}

/** Gives a `changeSettings` that waits for nothing before it writes, for a page that is about to be closed. */
export async function prepareToChangeSettings(): Promise<typeof changeSettings> {
  let stored = await loadStored();
  chrome.storage.local.onChanged.addListener(({ settings }) => {
    if (settings) stored = record(settings.newValue);
  });
  return (change) => chrome.storage.local.set({ settings: (stored = changed(stored, change)) });
}

export function onSettingsChanged(listener: (settings: Settings) => void): void {
  chrome.storage.local.onChanged.addListener(({ settings }) => {
    if (settings) listener(parse(settings.newValue));
  });
}

export function isSwitchedOn({ sites }: Settings, origin: string): boolean {
  return builtInSite(origin) ? sites[origin] !== false : sites[origin] === true;
}
