import type { ClassifyRequest, Count, Enhancement, Report } from "prompthone-web/src/api.ts";

/** The part of the server's routes that the module answers too. */
interface Calls {
  classify: { request: Required<Pick<ClassifyRequest, "text" | "answers">>; reply: Enhancement };
  check: { request: { text: string }; reply: Pick<Report, "findings" | "score"> };
  count: { request: { text: string }; reply: Pick<Count, "tokens"> };
}

/** See `crates/wasm`. */
interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): void;
  buffer(): number;
  answer(): number;
}

export class Engine {
  private constructor(private readonly wasm: Exports) {}

  static async start(module: Response | Promise<Response>): Promise<Engine> {
    const { instance } = await WebAssembly.instantiateStreaming(module);
    return new Engine(instance.exports as unknown as Exports);
  }

  call<Name extends keyof Calls>(name: Name, request: Calls[Name]["request"]): Calls[Name]["reply"] {
    const { wasm } = this;
    // Half of a surrogate pair has no UTF-8 form.
    const json = JSON.stringify({ [name]: request }, (_, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const bytes = new TextEncoder().encode(json);
    wasm.reserve(bytes.length);
    this.buffer(bytes.length).set(bytes);
    const reply = JSON.parse(new TextDecoder().decode(this.buffer(wasm.answer()))) as { error?: string };
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply as Calls[Name]["reply"];
  }

  /** A view lasts only until the memory grows. */
  private buffer(length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm.buffer(), length);
  }
}
