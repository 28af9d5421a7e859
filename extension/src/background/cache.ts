const CAPACITY = 120;
const LIFE_MS = 5 * 60 * 1000;
/** In characters of JSON. A full cache then fits the 10 MB of `storage.session`. */
const LARGEST_ENTRY = 32_000;
const ORDER = "order";

export interface Store {
  get(keys: null): Promise<Record<string, unknown>>;
  set(items: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
}

interface Entry<Value> {
  value: Value;
  expires: number;
}

/** The least recently used entry goes first. Reads are from memory; the store holds a copy for the worker's next life. */
export class Cache<Value> {
  private constructor(
    private readonly store: Store,
    private readonly now: () => number,
    /** In order of use. */
    private readonly entries: Map<string, Entry<Value>>,
  ) {}

  static async open<Value>(store: Store, now = () => Date.now()): Promise<Cache<Value>> {
    const stored = await store.get(null);
    const keys = ((stored[ORDER] ?? []) as string[]).filter((key) => key in stored);
    return new Cache(store, now, new Map(keys.map((key) => [key, stored[key] as Entry<Value>])));
  }

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (!entry || entry.expires <= this.now()) return undefined;
    this.touch(key, entry);
    // A hit does not wait for the new order to be saved.
    setTimeout(() => void this.save({}));
    return entry.value;
  }

  async set(key: string, value: Value): Promise<void> {
    if (JSON.stringify(value).length > LARGEST_ENTRY) return;
    const entry = { value, expires: this.now() + LIFE_MS };
    this.touch(key, entry);
    await this.save({ [key]: entry });
  }

  private touch(key: string, entry: Entry<Value>): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
  }

  private async save(items: Record<string, unknown>): Promise<void> {
    const alive = [...this.entries].filter(([, { expires }]) => expires > this.now()).map(([key]) => key);
    const kept = new Set(alive.slice(-CAPACITY));
    const dropped = [...this.entries.keys()].filter((key) => !kept.has(key));
    for (const key of dropped) this.entries.delete(key);
    try {
      await Promise.all([
        dropped.length > 0 && this.store.remove(dropped),
        this.store.set({ ...items, [ORDER]: [...kept] }),
      ]);
    } catch (error) {
      console.warn("The cache could not be saved, and lasts only while the worker is awake.", error);
    }
  }
}
