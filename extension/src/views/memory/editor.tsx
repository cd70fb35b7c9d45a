import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Field, SelectField, Textarea, TextField } from "../../components/field";
import type { Hit } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";

export const kinds = ["preference", "extracted_data", "page_summary", "workflow_learning", "conversation"] as const;

export function KindOptions() {
  return kinds.map((kind) => (
    <option key={kind} value={kind}>
      {t(`memory.${kind}`)}
    </option>
  ));
}

interface Props {
  /** The key under which its opener keeps that it is open. */
  keptAs: string;
  /** Without one, it adds one. */
  memory?: Hit;
  onClose: () => void;
}

export function MemoryEditor({ keptAs, memory, onClose }: Props) {
  const { type = "preference", text = "", title = "" } = memory ?? {};
  const { values, edits, edit, field } = useDraft(`${keptAs}/edits`, { type, text, title });
  const saving = useAction();
  const save = () =>
    memory
      ? api("PATCH", `/memories/${memory.id}`, { body: edits })
      : api("POST", "/memories", { body: { type: values.type, text: values.text } });
  return (
    <Dialog title={t(memory ? "memory.edit.title" : "memory.add.title")} onClose={onClose}>
      {(close) => (
        <form className="space-y-4" onSubmit={saving.submit(() => save().then(close))}>
          {!memory && (
            <SelectField label={t("memory.kind")} {...field("type")}>
              <KindOptions />
            </SelectField>
          )}
          {memory?.title && <TextField label={t("memory.title")} maxLength={300} {...field("title")} />}
          <Field label={t("memory.text")}>
            {(ties) => (
              <Textarea
                {...ties}
                required
                value={values.text}
                onChange={(event) => edit({ text: event.target.value })}
                className="max-h-[50vh] min-h-24"
              />
            )}
          </Field>
          <Alert>{saving.error}</Alert>
          <div className="flex justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button type="submit" variant="primary" busy={saving.busy}>
              {t("save")}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
