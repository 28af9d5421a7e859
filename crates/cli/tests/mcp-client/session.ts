import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const ROOT = resolve(import.meta.dirname, "../../../..");
/** The binary that `cargo test` has built. */
const HONE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/hone");

/** The official client and `hone mcp`, in a folder that is also the user's empty home. */
export class Session {
  readonly client: Client;
  readonly protocolErrors: Error[] = [];
  private readonly cwd = mkdtempSync(join(tmpdir(), "hone-mcp-"));
  private readonly env = { HOME: this.cwd, HONE_HOME: this.cwd };

  constructor(options: ClientOptions) {
    this.client = new Client({ name: "test", version: "0" }, options);
    this.client.onerror = (error) => this.protocolErrors.push(error);
  }

  async connect(): Promise<void> {
    await this.client.connect(new StdioClientTransport({ command: HONE, args: ["mcp"], cwd: this.cwd, env: this.env }));
  }

  async close(): Promise<void> {
    await this.client.close();
    rmSync(this.cwd, { recursive: true });
  }

  write(name: string, content: string): void {
    writeFileSync(join(this.cwd, name), content);
  }

  /** What the command line prints. */
  hone(args: string[], input = ""): string {
    return spawnSync(HONE, args, { cwd: this.cwd, env: this.env, input, encoding: "utf8" }).stdout;
  }
}
