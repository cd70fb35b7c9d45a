import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { useHub } from "../state/hub";
import { hasStatus, messageOf } from "./api";

/** Runs what the user asked for, one thing at a time, and keeps its result or its error for showing. */
export function useAction<Result = unknown>(describe: (error: unknown) => string = messageOf) {
  const [state, setState] = useState<{ busy: boolean; result?: Result; error?: string; unanswered?: boolean }>({
    busy: false,
  });
  const running = useRef(false);

  // That the hub does not answer stops being true when it is back.
  useEffect(() => {
    if (!state.unanswered) return;
    return useHub.subscribe(
      (hub, before) => hub.stream === "open" && before.stream !== "open" && setState({ busy: false }),
    );
  }, [state.unanswered]);

  async function run(work: () => Promise<Result>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      setState({ busy: false, result: await work() });
    } catch (error) {
      setState({ busy: false, error: describe(error), unanswered: hasStatus(error, 0) });
    } finally {
      running.current = false;
    }
  }

  const submit = (work: () => Promise<Result>) => (event: SyntheticEvent) => {
    event.preventDefault();
    void run(work);
  };
  return { ...state, run, submit, reset: () => setState({ busy: running.current }) };
}
