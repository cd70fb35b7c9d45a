import { useSyncExternalStore } from "react";

function subscribe(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useHash(): string {
  return useSyncExternalStore(subscribe, () => location.hash);
}

/** "#/backends/7" is the view "backends" and its item "7". A third part is a text for that item, encoded. */
export function useRoute(): { view: string; item: string; passed: string } {
  const [, view = "", item = "", passed = ""] = useHash().split("/");
  return { view, item, passed: new URLSearchParams(`text=${passed}`).get("text") ?? "" };
}

export function go(path: string): void {
  location.hash = `#/${path}`;
}
