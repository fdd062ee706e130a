// The types that loaders share.  NAME.d.ts holds those that its module needs,
// and adds members to Types and Views.

/** What a pointer to each type points to. */
export interface Types {
}

/** The typed array for each type of number. */
export interface Views {
}

/** An address in the module's memory.  A null pointer is `null`. */
export interface Pointer<Type extends keyof Types = keyof Types> {
  readonly address: number;
  readonly type: Type;
  /** How many elements there are, if `$new` made them. */
  readonly length?: number;
  /** A copy of an element; by default, of the first. */
  get(index?: number): Types[Type];
  /** Store an element.  The members that a struct lacks stay as they are. */
  set(value: Partial<Types[Type]>, index?: number): void;
  /** A pointer of another type, to the first element or to a later one. */
  as<Other extends keyof Types>(type: Other, index?: number): Pointer<Other>;
  /** The memory itself, for `length` elements.  It empties if a call grows the memory. */
  view(length?: number): Type extends keyof Views ? Views[Type] : Uint8Array;
  /** The UTF-8 text here: `size` bytes, or up to a zero. */
  string(size?: number): string;
  /** Call `free`, or the function that the attribute `malloc` names. */
  free(): void;
}

export interface PointerHelpers {
  /** Allocate zeroed elements, which last until `free`. */
  $new<Type extends keyof Types>(type: Type, length?: number): Pointer<Type>;
  /** The pointer for an address that a raw export gave. */
  $pointer<Type extends keyof Types>(address: number, type: Type): Pointer<Type> | null;
}

export interface ProgramHelpers {
  /** Run the program to its end, once, and return its exit status. */
  $run(): number;
}

export interface MainHelpers {
  /** Call `main`, and return its result.  No destructor runs, so the exports can still be called. */
  $main(): number;
}

export interface ThreadHelpers {
  /** End the module's threads and workers.  It must not be called again. */
  $close(): void;
}

export interface FileHelpers {
  readonly $files: Files;
}

/** The module's files.  Paths start at "/".  An error has a `code`, such as "ENOENT". */
export interface Files {
  read(path: string): Uint8Array;
  readText(path: string): string;
  /** Replace or make a file, and the folders that lead to it. */
  write(path: string, contents: string | ArrayBuffer | ArrayBufferView): void;
  makeFolder(path: string): void;
  /** The names in a folder, sorted.  A folder's ends in "/". */
  list(path?: string): string[];
  /** Remove a file or an empty folder. */
  remove(path: string): void;
}

export interface ModuleOptions {
  /** Where the .wasm is, or its contents.  By default it lies beside the loader. */
  module?: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
}

export interface MemoryOptions {
  /** The memory that the module imports.  By default it gets a new one. */
  memory?: WebAssembly.Memory;
}

export interface TableOptions {
  /** The table of functions that the module imports.  By default it gets a new one. */
  table?: WebAssembly.Table;
}

export interface ProcessOptions {
  /** The arguments after the program's name. */
  args?: readonly string[];
  env?: Record<string, string | undefined>;
}

export interface StreamOptions {
  /** All the input; or a function that gives more, and null at the end. */
  stdin?: string | ArrayBuffer | ArrayBufferView | (() => string | ArrayBuffer | ArrayBufferView | null);
  /** Takes each piece of output.  By default that goes to the console. */
  stdout?: (text: string, bytes: Uint8Array) => void;
  stderr?: (text: string, bytes: Uint8Array) => void;
  /** Which of the three streams are terminals.  By default the last two are. */
  terminals?: readonly boolean[];
}

export interface FileOptions {
  /** The files that are there at first, by their paths. */
  files?: Record<string, string | ArrayBuffer | ArrayBufferView>;
  /** In Node.js: real folders, by the paths at which the module is to see them. */
  folders?: Record<string, string>;
}

export interface ThreadOptions {
  /** How many processors the module is told of.  By default, all. */
  threads?: number;
}

export interface AllOptions
  extends ModuleOptions, MemoryOptions, TableOptions, ProcessOptions, StreamOptions, FileOptions, ThreadOptions {
  imports?: Record<string, Record<string, any>>;
}
