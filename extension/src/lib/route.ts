import { useSyncExternalStore } from "react";

function subscribe(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useHash(): string {
  return useSyncExternalStore(subscribe, () => location.hash);
}

/** "#/backends/7" is the view "backends" and its item "7". */
export function useRoute(): { view: string; item: string } {
  const [, view = "", item = ""] = useHash().split("/");
  return { view, item };
}

export function go(path: string): void {
  location.hash = `#/${path}`;
}
