// Starts a WebAssembly build of Shoal, and gives it the functions that it imports. src/base/host.hpp marks those.
import { sha256 } from "@noble/hashes/sha2.js";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
}

/** Of Emscripten's script for a program. */
export type Starter<Runtime = unknown> = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}) => Promise<Runtime>;

function decode(bytes: Uint8Array, encoding: Uint8Array, room: Uint8Array): number {
  const decoder = new TextDecoder(String.fromCharCode(...encoding), { fatal: true, ignoreBOM: true });
  try {
    // Some versions of Node take windows-1252 for Latin-1, unless it comes as a stream.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    return new TextEncoder().encodeInto(text, room).written;
  } catch {
    return -1;
  }
}

export class Host<Own> {
  /** It is there before any of the program's code runs. */
  exports!: Own & Exports;
  private readonly freePlaces: number[] = [];

  start<Runtime>(
    starter: Starter<Runtime>,
    program: WebAssembly.Module,
    more: WebAssembly.ModuleImports = {},
  ): Promise<Runtime> {
    const host = {
      load: (bytes: number, size: number, functions: number) =>
        this.load(this.bytesAt(bytes, size), functions),
      unload: (place: number) => this.unload(place),
      sha256: (bytes: number, size: number, hash: number) =>
        this.bytesAt(hash, sha256.outputLen).set(sha256(this.bytesAt(bytes, size))),
      decode: (bytes: number, size: number, name: number, nameSize: number, text: number, room: number) =>
        decode(this.bytesAt(bytes, size), this.bytesAt(name, nameSize), this.bytesAt(text, room)),
      ...more,
    };
    return starter({
      instantiateWasm: (imports, receive) => {
        const instance = new WebAssembly.Instance(program, { ...imports, host });
        this.exports = instance.exports as unknown as Own & Exports;
        receive(instance);
        return instance.exports;
      },
    });
  }

  /** The view is good until the program next runs, since its memory may then grow. */
  bytesAt(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, address, size);
  }

  /** Links a model's code to the program, as src/wasmgen/module.hpp describes. */
  private load(bytes: Uint8Array<ArrayBuffer>, functions: number): void {
    const { memory, __indirect_function_table: table } = this.exports;
    const module = new WebAssembly.Module(bytes);
    const wanted = WebAssembly.Module.imports(module).filter((each) => each.module === "table");
    const imported = Object.fromEntries(wanted.map(({ name }) => [name, table.get(Number(name))]));
    const made = Object.values(
      new WebAssembly.Instance(module, { engine: { memory }, table: imported }).exports,
    );
    const places = made.map((each) => {
      const place = this.freePlaces.pop() ?? table.grow(1);
      table.set(place, each);
      return place;
    });
    new Uint32Array(memory.buffer, functions, places.length).set(places);
  }

  private unload(place: number): void {
    this.exports.__indirect_function_table.set(place, null);
    this.freePlaces.push(place);
  }
}
