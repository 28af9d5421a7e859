import { execFileSync } from "node:child_process";
import { join } from "node:path";

const setup = join(import.meta.dirname, "../../../scripts/setup-chromium");

export const LAUNCH_OPTIONS = {
  executablePath: execFileSync(setup, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim(),
  args: [
    // No name resolves, so a request that a test does not answer itself goes nowhere.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
  ],
};
