/** Starts the module with these of its imports. Calling any other, or the system, is a fault. */
export function instantiate<Exports>(module: WebAssembly.Module, host: object = {}): Exports {
  const imports: WebAssembly.Imports = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    const refuse = (): never => {
      throw new Error(`the module called ${name}`);
    };
    imports[space] = { ...imports[space], [name]: Reflect.get(host, name) ?? refuse };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  (exports._initialize as (() => void) | undefined)?.();
  return exports as Exports;
}
