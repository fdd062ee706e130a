// The types that the scripts here share.

/** What addon.c and reports.c export.  Their comments describe each. */
export interface Host {
  readonly frame: ArrayBuffer;
  readonly callList: string;
  readonly isWorker: boolean;
  start(count: number): number;
  dropPreopens(): void;
  useMemory(bytes: Uint8Array): void;
  call(): void;
  stopGuest(): void;
  finish(status: number): void;
  abort(): never;

  spawnThread(argument: number): number;
  hireWorkers(hire: (stackSizeMb: number) => void): void;
  takeThread(): void;
  threadId(): number;
  isThreadEnding(): boolean;

  onStop(report: (stop: number) => void, countFrames: () => number): void;
  watch(memory: Uint8Array, nullSize: number): void;
  reportNullWrite(): boolean;
  useDwarf(module: Uint8Array, codeStart: number, symbolizer: string): void;
  showName(name: string): string | undefined;
  printTrace(frames: string): void;
}

/** A section of a module.  Its payload is from `start` to `end`, and begins with `count`. */
export type Section = Record<'id' | 'offset' | 'start' | 'count' | 'entries' | 'end', number>;

declare global {
  /** TypeScript's library lacks it. */
  namespace WebAssembly {
    class Exception {
      is(tag: object): boolean;
    }
  }
}
