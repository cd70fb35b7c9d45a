import { useState } from "react";
import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Field, SelectField, Textarea, TextField } from "../../components/field";
import type { Hit } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";

export const kinds = ["preference", "extracted_data", "page_summary", "workflow_learning", "conversation"] as const;

export function KindOptions() {
  return kinds.map((kind) => (
    <option key={kind} value={kind}>
      {t(`memory.${kind}`)}
    </option>
  ));
}

/** Without a memory, adds one. */
export function MemoryEditor({ memory, onClose }: { memory?: Hit; onClose: () => void }) {
  const [type, setType] = useState<Hit["type"]>("preference");
  const [text, setText] = useState(memory?.text ?? "");
  const [title, setTitle] = useState(memory?.title ?? "");
  const saving = useAction();
  const save = () =>
    memory
      ? api("PATCH", `/memories/${memory.id}`, { body: { title, text } })
      : api("POST", "/memories", { body: { type, text } });
  return (
    <Dialog title={t(memory ? "memory.edit.title" : "memory.add.title")} onClose={onClose}>
      {(close) => (
        <form className="space-y-4" onSubmit={saving.submit(() => save().then(close))}>
          {!memory && (
            <SelectField label={t("memory.kind")} value={type} onValue={setType}>
              <KindOptions />
            </SelectField>
          )}
          {memory?.title && <TextField label={t("memory.title")} maxLength={300} value={title} onValue={setTitle} />}
          <Field label={t("memory.text")}>
            {(ties) => (
              <Textarea
                {...ties}
                required
                value={text}
                onChange={(event) => setText(event.target.value)}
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
