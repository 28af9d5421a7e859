// The server's token. Content scripts can read `storage.local`, but not the extension's IndexedDB. It is stored under
// the server's address, so that whoever changes the address in the settings does not get the token with it.

import { clear, createStore, get, set } from "idb-keyval";

const store = createStore("prompthone", "tokens");

export async function loadToken(server: string): Promise<string> {
  return (await get<string>(server, store)) ?? "";
}

export async function saveToken(server: string, token: string): Promise<void> {
  await forgetToken();
  if (token) await set(server, token, store);
}

export function forgetToken(): Promise<void> {
  return clear(store);
}
