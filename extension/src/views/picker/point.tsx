// Asks the user to point at a value or a list, and to name it.
import type { RecordedAction, Step } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { ask } from "./asking";
import { draftSteps } from "./deeds";
import { ListForm } from "./list-form";
import type { Pointed } from "./pointer";
import { Pointing } from "./pointing";
import { ValueForm } from "./value-form";

export interface Named {
  deed: RecordedAction;
  step: Step;
  tabId: number;
}

/** The hub makes the step, and so says at once what is wrong with a name or a site. */
async function named({ url, login, tabId }: Pointed, own: Omit<RecordedAction, "before">): Promise<Named | undefined> {
  const deed = { ...own, before: url, login };
  const [step] = (await draftSteps(url, [deed])).steps;
  return step && { deed, step, tabId };
}

export function pointAtValue(taken: string[]): Promise<Named | undefined> {
  return ask((answer) => (
    <Pointing wanted="value" title={t("pick.value")} onCancel={() => answer()}>
      {(pointed) =>
        pointed.value && (
          <ValueForm
            value={pointed.value}
            taken={taken}
            onCancel={() => answer()}
            onDone={async (finding, name) =>
              answer(await named(pointed, { do: "capture", name, value: pointed.value?.text, ...finding }))
            }
          />
        )
      }
    </Pointing>
  ));
}

/** With `before`, the list and its columns are offered the names that they had in that step. */
export function pointAtList(taken: string[], before?: Step): Promise<Named | undefined> {
  return ask((answer) => (
    <Pointing wanted="list" title={t("pick.list")} onCancel={() => answer()}>
      {(pointed) =>
        pointed.list && (
          <ListForm
            list={pointed.list}
            before={before}
            taken={taken}
            onCancel={() => answer()}
            onDone={async (name, columns) =>
              answer(await named(pointed, { do: "extract", name, with: columns, table: pointed.list?.table }))
            }
          />
        )
      }
    </Pointing>
  ));
}
