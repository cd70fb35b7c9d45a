// Keeps the pairing where page scripts cannot reach it, since they run in processes that a page controls. Before Chrome
// 140, chrome.storage.local cannot be closed to them. There the pairing is in IndexedDB, and a marker stands in its place.

/** Later versions must go on reading this shape. */
export interface Pairing {
  hubUrl: string;
  hubId: string;
  browserId: string;
  token: string;
}

const KEY = "pairing";

async function closeLocalStorage(): Promise<boolean> {
  try {
    await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
    return true;
  } catch {
    return false;
  }
}

let closing: Promise<boolean> | undefined;

function localStorageIsClosed(): Promise<boolean> {
  closing ??= closeLocalStorage();
  return closing;
}

function inDatabase<Value>(use: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(KEY);
    opening.onupgradeneeded = () => opening.result.createObjectStore(KEY);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(KEY, "readwrite", { durability: "strict" });
      const request = use(transaction.objectStore(KEY));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** A new marker each time tells those who listen that the pairing has changed. */
const mark = () => chrome.storage.local.set({ [KEY]: crypto.randomUUID() });

export async function storedPairing(): Promise<Pairing | undefined> {
  const { pairing } = await chrome.storage.local.get<{ pairing?: Pairing | string }>(KEY);
  const plain = typeof pairing === "string" ? undefined : pairing;
  if (plain === pairing && (await localStorageIsClosed())) return plain;
  // What is in the open counts only the first time, when an earlier version has left it there.
  await inDatabase((store) => store.add(plain ?? null, KEY)).then(mark, () => undefined);
  return (await inDatabase<Pairing | null>((store) => store.get(KEY))) ?? undefined;
}

export async function storePairing(pairing: Pairing | undefined): Promise<void> {
  if (await localStorageIsClosed()) {
    return pairing ? chrome.storage.local.set({ pairing }) : chrome.storage.local.remove(KEY);
  }
  await inDatabase((store) => store.put(pairing ?? null, KEY));
  await mark();
}
