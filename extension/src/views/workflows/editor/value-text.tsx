import { Braces } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "../../../components/button";
import { Field, Textarea } from "../../../components/field";
import { language, t } from "../../../i18n";
import { filledIn } from "../../../i18n/step";
import { reference } from "../../../shared/formula";
import { Words } from "../words";
import { InsertValue } from "./insert-value";
import type { Known } from "./known";

interface Props {
  label: string;
  hint?: string;
  required?: boolean;
  /** Enter begins a new line. */
  lines?: boolean;
  known: Known[];
  value?: string;
  onValue: (value: string) => void;
}

/** A text into which values can be put from a menu. It grows, so that a long expression stays in view. */
export function ValueText({ label, hint, required, lines, known, value = "", onValue }: Props) {
  const input = useRef<HTMLTextAreaElement>(null);
  const touched = useRef(false);
  const [inserting, setInserting] = useState(false);
  const words = filledIn(value, [], language);
  function insert(source: string) {
    const { selectionStart = value.length, selectionEnd = value.length } = (touched.current && input.current) || {};
    onValue(value.slice(0, selectionStart) + reference(source) + value.slice(selectionEnd));
  }
  return (
    <Field label={label} hint={hint}>
      {(ties) => (
        <>
          <div className="flex items-start gap-1">
            <Textarea
              {...ties}
              ref={input}
              rows={1}
              required={required}
              spellCheck={false}
              className="max-h-48 py-1.75 wrap-anywhere"
              value={value}
              onFocus={() => (touched.current = true)}
              onKeyDown={(event) => event.key === "Enter" && !lines && event.preventDefault()}
              onChange={({ target }) => onValue(target.value)}
            />
            <IconButton
              label={t("flow.insert.into", { label })}
              icon={Braces}
              variant="outline"
              className="size-9"
              onClick={() => setInserting(true)}
            />
          </div>
          {words !== value && (
            <p className="text-xs text-muted-foreground wrap-anywhere">
              <Words text={words} />
            </p>
          )}
          {inserting && <InsertValue known={known} onInsert={insert} onClose={() => setInserting(false)} />}
        </>
      )}
    </Field>
  );
}
