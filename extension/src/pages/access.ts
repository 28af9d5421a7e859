// Permissions, which are held only for as long as a site or the server needs them.

import { el } from "prompthone-web/src/dom.ts";

import { draftPermissions } from "../consent.ts";
import { changeSettings, isSwitchedOn, loadSettings, prepareToChangeSettings, type Settings } from "../settings.ts";
import { builtInSite, matchPattern, originOf } from "../sites.ts";

let changeAtOnce = changeSettings;
void prepareToChangeSettings().then((prepared) => (changeAtOnce = prepared));

/** The browser asks the user, so this must be called straight from a click. */
function requestAccess(origin: string): Promise<boolean> {
  return chrome.permissions.request({ origins: [matchPattern(origin)] });
}

/** One question for the host and for the drafts that go there. It too must come straight from a click. */
export function requestServerAccess(origin: string): Promise<boolean> {
  return chrome.permissions.request({ origins: [matchPattern(origin)], ...draftPermissions() });
}

export async function releaseServerAccess(origin: string): Promise<void> {
  await releaseAccess(origin);
  if (!(await loadSettings()).server) await chrome.permissions.remove(draftPermissions());
}

async function releaseAccess(origin: string): Promise<void> {
  const settings = await loadSettings();
  const isNeeded =
    builtInSite(origin) ?? (isSwitchedOn(settings, origin) || originOf(settings.server ?? "") === origin);
  if (!isNeeded) await chrome.permissions.remove({ origins: [matchPattern(origin)] });
}

/** Resolves to whether the site is now on. */
export async function switchSite(origin: string, isOn: boolean): Promise<boolean> {
  const save = (value: boolean): Promise<void> =>
    changeAtOnce(({ sites }) => ({ sites: { ...sites, [origin]: value } }));
  // Saved first, since the browser's question closes a popup as it appears.
  const [, isGranted] = await Promise.all([save(isOn), isOn && (builtInSite(origin) ? true : requestAccess(origin))]);
  if (isGranted) return true;
  if (isOn) await save(false);
  await releaseAccess(origin);
  return false;
}

export async function siteSwitch(settings: Settings, origin: string, label: string): Promise<HTMLElement> {
  const hasAccess = builtInSite(origin) ? true : await chrome.permissions.contains({ origins: [matchPattern(origin)] });
  const box = el("input", { type: "checkbox", checked: hasAccess && isSwitchedOn(settings, origin) });
  box.addEventListener("change", () => void switchSite(origin, box.checked).then((isOn) => (box.checked = isOn)));
  return el("label", { class: "check" }, box, label);
}
