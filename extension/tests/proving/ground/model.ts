// A scripted model. It knows a page only from Errand's requests, and picks controls there by their names.
import { json } from "node:stream/consumers";
import { call, say, serve } from "../../rig/servers";
import type { Call } from "./types";

export const click = (on: string, near?: string): Call => ({ tool: "click_element", on, near });
export const fill = (on: string, value: string, submit?: boolean): Call => ({
  tool: "fill_input",
  on,
  args: { value, submit },
});
export const choose = (on: string, option: string): Call => ({ tool: "select_option", on, args: { option } });
export const extract: Call = { tool: "extract_data" };

interface Request {
  tools?: unknown[];
  messages: { content?: string }[];
}

/** The newest ref of a control on the page that was shown last. */
function refOf({ messages }: Request, on: string, near = ""): number | undefined {
  const shown = messages.map(({ content }) => content ?? "").join("\n");
  const page = shown.split(/ part 1 of \d+/).at(-1) ?? "";
  const lines = page.split("\n").filter((line) => line.includes(near));
  const controls = lines.flatMap((line) => [...line.matchAll(/\[(\d+)\] ([\w-]+ "[^\n]*?"(?: = "[^\n]*?")?)/g)]);
  const found = controls.findLast(([, , control]) => on.split("|").some((name) => control?.includes(name)));
  return found && Number(found[1]);
}

export async function startModel() {
  let script: Call[] = [];
  let looks = 0;

  function turn(request: Request): object {
    const [next] = script;
    if (!next) return say("Finished.");
    const ref = next.on ? refOf(request, next.on, next.near) : undefined;
    if (next.on && !ref) {
      if (++looks > 3) return say(`I cannot find ${next.on}.`);
      return call("find_in_page", { query: next.near ?? next.on.replace(/^[\w-]* ?"|"$|\|.*/g, "") });
    }
    script.shift();
    looks = 0;
    return call(next.tool, { ref, ...next.args });
  }

  const server = await serve(async (request, response) => {
    if (request.url !== "/v1/chat/completions") return void response.writeHead(404).end();
    const asked = (await json(request)) as Request;
    // It writes no plan and mends no step, so a replay that needs a model stops.
    const delta = asked.tools && script.length ? turn(asked) : say("Finished.");
    const choices = [{ delta }, { delta: {}, finish_reason: "stop" }];
    const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { "Content-Type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);
  });

  return {
    ...server,
    /** Returns the calls of the last script that were never made. */
    play(calls: Call[]): Call[] {
      const left = script;
      script = [...calls];
      looks = 0;
      return left;
    },
  };
}
