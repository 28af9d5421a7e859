// Firefox has the user agree to each kind of data that leaves the browser. Chrome has no such permission, and refuses
// a request that names one, so the kinds are taken from the manifest.

interface GeckoManifest {
  browser_specific_settings?: { gecko: { data_collection_permissions: { optional: string[] } } };
}

type Permissions = chrome.permissions.Permissions & { data_collection?: string[] };

/** What sending a draft to a server takes, besides access to its host. */
export function draftPermissions(): Permissions {
  const { browser_specific_settings: firefox } = chrome.runtime.getManifest() as GeckoManifest;
  return firefox ? { data_collection: firefox.gecko.data_collection_permissions.optional } : {};
}

/** The user can take the consent back at any time, in the browser's own settings. */
export function maySendDrafts(): Promise<boolean> {
  return chrome.permissions.contains(draftPermissions());
}
