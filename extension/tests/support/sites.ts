import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { BrowserContext } from "@playwright/test";
import { bundle } from "prompthone-web/bundle.ts";

const SITES = join(import.meta.dirname, "../sites");
/** Stricter than any real site's, so that every test shows that the card needs nothing from it. */
const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'";

let editors: Promise<string> | undefined;

/** Answers every HTTPS address with the stand-in chat page. */
export async function serveSites(context: BrowserContext): Promise<void> {
  await context.route(
    ({ protocol }) => protocol === "https:",
    async (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname.endsWith(".css")) return route.fulfill({ path: join(SITES, pathname) });
      if (pathname === "/editors.js") {
        const body = await (editors ??= bundle(join(SITES, "editors.ts"), { minify: true }));
        return route.fulfill({ body, contentType: "text/javascript" });
      }
      const headers = { "Content-Security-Policy": POLICY, "Content-Type": "text/html" };
      return route.fulfill({ body: readFileSync(join(SITES, "chat.html")), headers });
    },
  );
}
