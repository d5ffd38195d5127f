interface Closable {
  close(): Promise<void>;
}

/** Holds what outlives one command, such as the browser and live pages, and closes it when the process ends. */
export class Host {
  private readonly held = new Map<string, Closable>();
  /** Whether the process that held this project's pages before was killed. */
  followsCrash = false;

  /** The thing held under `key`; `make` runs only if there is none. */
  hold<T extends Closable>(key: string, make: () => T): T {
    if (!this.held.has(key)) this.held.set(key, make());
    return this.held.get(key) as T;
  }

  /** Closes everything whose key starts with `prefix`, the newest first. */
  async release(prefix = ''): Promise<void> {
    for (const [key, thing] of [...this.held].reverse()) {
      if (!key.startsWith(prefix)) continue;
      this.held.delete(key);
      // One that is already broken must not keep the others open.
      await thing.close().catch(() => undefined);
    }
  }

  get empty(): boolean {
    return this.held.size === 0;
  }
}
