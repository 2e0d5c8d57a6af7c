// The parts of Node.js that the extension uses.

declare module "node:buffer" {
  class Buffer extends Uint8Array {
    static byteLength(text: string): number;
    static concat(chunks: Uint8Array[]): Buffer;
    indexOf(value: string | number): number;
    subarray(start?: number, end?: number): Buffer;
    toString(encoding?: "utf8" | "latin1", start?: number, end?: number): string;
  }
}

declare module "node:stream" {
  import type { Buffer } from "node:buffer";

  interface Readable {
    on(event: "data", listener: (chunk: Buffer) => void): this;
  }
  interface Writable {
    write(text: string): boolean;
    on(event: "error", listener: (error: Error) => void): this;
  }
}

declare module "node:child_process" {
  import type { Readable, Writable } from "node:stream";

  interface ChildProcess {
    readonly pid?: number;
    readonly stdin: Writable;
    readonly stdout: Readable;
    readonly stderr: Readable;
    kill(signal: "SIGKILL"): boolean;
    on(event: "spawn", listener: () => void): this;
    on(event: "error", listener: (error: Error & { code?: string }) => void): this;
    on(event: "exit", listener: (code: number | null, signal: string | null) => void): this;
  }
  function spawn(command: string, args: string[], options: { cwd: string }): ChildProcess;
}

declare module "node:crypto" {
  function randomUUID(): string;
}

declare module "node:fs/promises" {
  function readFile(path: string, encoding: "utf8"): Promise<string>;
  function stat(
    path: string,
  ): Promise<{ ino: number; mtimeMs: number; size: number; isFile(): boolean; isDirectory(): boolean }>;
}

declare module "node:os" {
  function homedir(): string;
}

declare module "node:path" {
  function basename(path: string): string;
  function dirname(path: string): string;
  function isAbsolute(path: string): boolean;
  function join(...parts: string[]): string;
  function parse(path: string): { root: string; name: string };
  function resolve(...parts: string[]): string;
}

declare module "node:process" {
  const pid: number;
  const platform: string;
}
