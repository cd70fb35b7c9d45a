import { useCallback, useEffect, useState } from "react";
import { list, messageOf } from "./api";

/** A whole list, read at first and at each `reload`. */
export function useList<Item>(path: string) {
  const [state, setState] = useState<{ items?: Item[]; error?: string }>({});
  const reload = useCallback(async () => {
    try {
      setState({ items: await list<Item>(path) });
    } catch (error) {
      setState(({ items }) => ({ items, error: messageOf(error) }));
    }
  }, [path]);
  useEffect(() => void reload(), [reload]);
  return { ...state, reload };
}
