import SITES from "./sites.json";

export { SITES };

export function builtInSite(origin: string): (typeof SITES)[number] | undefined {
  return SITES.find((site) => site.origin === origin);
}

/** The scheme and host of a web address. The port is left out, as it is in a browser's host permissions. */
export function originOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname } = new URL(address);
  return /^https?:$/.test(protocol) && /^[\w.:[\]-]+$/.test(hostname) ? `${protocol}//${hostname}` : undefined;
}

export function matchPattern(origin: string): string {
  return `${origin}/*`;
}
