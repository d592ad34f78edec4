// What `start-worker.js` finds in its scope.

declare function importScripts(address: string): void;
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
