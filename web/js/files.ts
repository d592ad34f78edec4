// Reads the files that a user chooses or drops, and those of the site itself.

type Files = [path: string, bytes: Uint8Array][];

/** The engine's limits. One byte more of a file is read, so that the engine can name its own. */
const FILE_BYTES = 64 * 2 ** 20;
const ALL_BYTES = 256 * 2 ** 20;
const SKIPPED = /(^|\/)(\.[^/]+|node_modules|target)\//;

export function readChosen(input: HTMLInputElement): Promise<Files> {
  const files = [...(input.files ?? [])];
  // Otherwise choosing the same files again would go unnoticed.
  input.value = "";
  return read(files.map((file) => [file.webkitRelativePath || file.name, file]));
}

export function acceptDrops(dropped: (files: Promise<Files>) => void): void {
  const listen = (name: "dragover" | "dragleave" | "drop", then?: (data: DataTransfer) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // An editor would insert the file's text, and the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", name === "dragover");
      then?.(event.dataTransfer);
    };
    addEventListener(name, listener, true);
  };
  listen("dragover");
  listen("dragleave");
  listen("drop", ({ items }) => {
    const found = [...items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? walk(entry) : file ? [[file.name, file] as [string, File]] : [];
    });
    dropped(Promise.all(found).then((files) => read(files.flat())));
  });
}

export async function fetchFile(path: string): Promise<Files> {
  const address = new URL(path, location.href);
  if (address.origin !== location.origin) {
    throw new Error(`\`${path}\` is on another site, and this page contacts none`);
  }
  const name = decodeURIComponent(address.pathname.split("/").at(-1) ?? path);
  return read([[name, await get(path)]]);
}

/** The site as it is cached, which is the release that is running. */
export async function fetchSite(): Promise<Files> {
  const paths: string[] = JSON.parse(await (await get("site.json")).text());
  return read(await Promise.all(paths.map(async (path) => [path, await get(path)] as const)));
}

async function get(path: string): Promise<Blob> {
  const failed = (cause: string) => new Error(`\`${path}\` could not be loaded: ${cause}`);
  const response = await fetch(path, { mode: "same-origin" }).catch(() => {
    throw failed("the site does not answer");
  });
  if (!response.ok) throw failed(`the site answers ${response.status}`);
  return response.blob();
}

async function walk(entry: FileSystemEntry): Promise<[string, File][]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [[path, await new Promise((...then) => (entry as FileSystemFileEntry).file(...then))]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: [string, File][][] = [];
  // A reader gives a folder in batches, and then an empty one.
  while (!SKIPPED.test(`${path}/`)) {
    const batch = await new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
    if (batch.length === 0) break;
    files.push(...(await Promise.all(batch.map(walk))));
  }
  return files.flat();
}

async function read(files: (readonly [string, Blob])[]): Promise<Files> {
  const kept = files
    .filter(([path]) => !SKIPPED.test(path))
    .map(([path, file]) => [path, file.slice(0, FILE_BYTES + 1)] as const);
  if (kept.reduce((sum, [, file]) => sum + file.size, 0) > ALL_BYTES) {
    throw new Error(`these files go past the limit of ${ALL_BYTES / 2 ** 20} MB for a workspace`);
  }
  return Promise.all(
    kept.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())]),
  );
}
