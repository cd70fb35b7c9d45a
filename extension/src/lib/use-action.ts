import { type SyntheticEvent, useRef, useState } from "react";
import { messageOf } from "./api";

/** Runs what the user asked for, one thing at a time, and keeps its result or its error for showing. */
export function useAction<Result = unknown>(describe: (error: unknown) => string = messageOf) {
  const [state, setState] = useState<{ busy: boolean; result?: Result; error?: string }>({ busy: false });
  const running = useRef(false);

  async function run(work: () => Promise<Result>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      setState({ busy: false, result: await work() });
    } catch (error) {
      setState({ busy: false, error: describe(error) });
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
